-- By the record's timestamp, as in CCL. Results in processing time could not be compared.
CREATE TABLE q12 WITH (${appending}) AS SELECT bidder, COUNT(*) AS bid_count, window_start AS starttime, window_end AS endtime
FROM TUMBLE(TABLE Bid, DESCRIPTOR(`dateTime`), INTERVAL '10' SECOND) GROUP BY bidder, window_start, window_end;
