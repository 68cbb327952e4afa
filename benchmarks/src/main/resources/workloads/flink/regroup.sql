CREATE TABLE Results (name STRING, trades BIGINT, mean DOUBLE) LIKE Stamped;
INSERT INTO Results SELECT window_time, broker, COUNT(*), AVG(price)
FROM TUMBLE(TABLE TradesInEventTime, DESCRIPTOR(ts), INTERVAL '10' SECOND) GROUP BY window_start, window_end, window_time, broker;
