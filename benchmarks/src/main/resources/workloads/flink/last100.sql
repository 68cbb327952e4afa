CREATE TABLE Results (symbol STRING, mean DOUBLE, highest DOUBLE) LIKE Stamped;
INSERT INTO Results SELECT ts, symbol, AVG(price) OVER w, MAX(price) OVER w FROM TradesAsRead
WINDOW w AS (PARTITION BY symbol ORDER BY arrival ROWS BETWEEN 99 PRECEDING AND CURRENT ROW);
