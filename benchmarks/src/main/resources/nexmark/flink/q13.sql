CREATE TABLE Side (`key` BIGINT, `value` STRING)
  WITH ('connector' = 'kafka', 'topic' = 'nexmark.side', 'format' = 'csv', 'scan.startup.mode' = 'earliest-offset', ${reading});
CREATE TABLE q13 WITH (${appending}) AS SELECT B.auction, B.bidder, B.price, CAST(B.`dateTime` AS TIMESTAMP(3)) AS `dateTime`, S.`value`
FROM Bid AS B JOIN Side AS S ON MOD(B.auction, 10000) = S.`key`;
