CREATE TABLE q11 WITH (${appending}) AS SELECT bidder, COUNT(*) AS bid_count,
    SESSION_START(`dateTime`, INTERVAL '10' SECOND) AS starttime, SESSION_END(`dateTime`, INTERVAL '10' SECOND) AS endtime
FROM Bid GROUP BY bidder, SESSION(`dateTime`, INTERVAL '10' SECOND);
