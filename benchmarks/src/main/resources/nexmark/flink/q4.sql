CREATE TABLE q4 (category BIGINT, avg_final DOUBLE, PRIMARY KEY (category) NOT ENFORCED) WITH (${upserting});
INSERT INTO q4 SELECT category, AVG(CAST(best AS DOUBLE))
FROM (SELECT category, MAX(price) AS best FROM ValidBids GROUP BY id, category) GROUP BY category;
