-- Mini-batches spare Flink most of its reads and writes of state, and let it publish fewer updates.
SET 'table.exec.mini-batch.enabled' = 'true';
SET 'table.exec.mini-batch.allow-latency' = '2 s';
SET 'table.exec.mini-batch.size' = '50000';
SET 'table.exec.deduplicate.mini-batch.compact-changes-enabled' = 'true';
SET 'table.optimizer.distinct-agg.split.enabled' = 'true';

-- The time is the Kafka record's, which is the event's and costs Flink less than converting the field.
CREATE TABLE Person (id BIGINT, name STRING, emailAddress STRING, creditCard STRING, city STRING, state STRING, extra STRING,
    `dateTime` TIMESTAMP_LTZ(3) METADATA FROM 'timestamp', WATERMARK FOR `dateTime` AS `dateTime` - INTERVAL '4' SECOND)
  WITH ('connector' = 'kafka', 'topic' = 'nexmark.person', 'format' = 'json', ${from}, ${reading});
CREATE TABLE Auction (id BIGINT, itemName STRING, description STRING, initialBid BIGINT, reserve BIGINT, expires BIGINT,
    seller BIGINT, category BIGINT, extra STRING, ends AS TO_TIMESTAMP_LTZ(expires, 3),
    `dateTime` TIMESTAMP_LTZ(3) METADATA FROM 'timestamp', WATERMARK FOR `dateTime` AS `dateTime` - INTERVAL '4' SECOND)
  WITH ('connector' = 'kafka', 'topic' = 'nexmark.auction', 'format' = 'json', ${from}, ${reading});
CREATE TABLE Bid (auction BIGINT, bidder BIGINT, price BIGINT, channel STRING, url STRING, extra STRING,
    `dateTime` TIMESTAMP_LTZ(3) METADATA FROM 'timestamp', WATERMARK FOR `dateTime` AS `dateTime` - INTERVAL '4' SECOND)
  WITH ('connector' = 'kafka', 'topic' = 'nexmark.bid', 'format' = 'json', ${from}, ${reading});

-- The bids that came while their auction was open.
CREATE VIEW ValidBids AS
SELECT A.id, A.itemName, A.description, A.initialBid, A.reserve, CAST(A.`dateTime` AS TIMESTAMP(3)) AS `dateTime`,
    CAST(A.ends AS TIMESTAMP(3)) AS expires, A.seller, A.category, A.extra,
    B.auction, B.bidder, B.price, CAST(B.`dateTime` AS TIMESTAMP(3)) AS bid_dateTime, B.extra AS bid_extra
FROM Auction AS A JOIN Bid AS B ON A.id = B.auction AND B.`dateTime` BETWEEN A.`dateTime` AND A.ends;
