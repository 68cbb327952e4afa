CREATE TABLE q19 (auction BIGINT, bidder BIGINT, price BIGINT, channel STRING, url STRING, `dateTime` TIMESTAMP_LTZ(3), extra STRING,
    rank_number BIGINT, PRIMARY KEY (auction, rank_number) NOT ENFORCED) WITH (${upserting});
INSERT INTO q19 SELECT auction, bidder, price, channel, url, `dateTime`, extra, place
FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY auction ORDER BY price DESC, `dateTime`) AS place FROM Bid) WHERE place <= 10;
