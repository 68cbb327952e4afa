CREATE TABLE q14 WITH (${appending}) AS SELECT auction, bidder, 0.908 * price AS price,
    CASE WHEN HOUR(`dateTime`) BETWEEN 8 AND 18 THEN 'dayTime' WHEN HOUR(`dateTime`) IN (7, 19) THEN 'otherTime' ELSE 'nightTime' END AS bidTimeType,
    `dateTime`, extra, CHAR_LENGTH(REGEXP_REPLACE(extra, '[^c]', '')) AS c_counts
FROM Bid WHERE 0.908 * price > 1000000 AND 0.908 * price < 50000000;
