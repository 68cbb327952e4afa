-- OVER cannot read an updating result, so this ranks each seller's auctions by their end.
CREATE TABLE q6 (seller BIGINT, avg_price DOUBLE, PRIMARY KEY (seller) NOT ENFORCED) WITH (${upserting});
INSERT INTO q6 SELECT seller, AVG(CAST(best AS DOUBLE))
FROM (SELECT seller, best, ROW_NUMBER() OVER (PARTITION BY seller ORDER BY expires DESC, id DESC) AS place
      FROM (SELECT id, seller, expires, MAX(price) AS best FROM ValidBids GROUP BY id, seller, expires))
WHERE place <= 10 GROUP BY seller;
