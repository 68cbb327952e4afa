CREATE TABLE q7 WITH (${appending}) AS SELECT B.auction, B.price, B.bidder, CAST(B.`dateTime` AS TIMESTAMP(3)) AS `dateTime`, B.extra
FROM Bid AS B JOIN (SELECT window_start, window_end, MAX(price) AS maxprice
                    FROM TUMBLE(TABLE Bid, DESCRIPTOR(`dateTime`), INTERVAL '10' SECOND) GROUP BY window_start, window_end) AS M
  ON B.price = M.maxprice
WHERE CAST(B.`dateTime` AS TIMESTAMP(3)) >= M.window_start AND CAST(B.`dateTime` AS TIMESTAMP(3)) < M.window_end;
