CREATE VIEW Counts AS SELECT window_start, window_end, auction, COUNT(*) AS num
FROM HOP(TABLE Bid, DESCRIPTOR(`dateTime`), INTERVAL '2' SECOND, INTERVAL '10' SECOND) GROUP BY window_start, window_end, auction;
CREATE TABLE q5 WITH (${appending}) AS SELECT C.auction, C.num
FROM Counts AS C JOIN (SELECT window_start, window_end, MAX(num) AS maxn FROM Counts GROUP BY window_start, window_end) AS M
  ON C.window_start = M.window_start AND C.window_end = M.window_end AND C.num >= M.maxn;
