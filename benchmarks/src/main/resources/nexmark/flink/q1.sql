CREATE TABLE q1 WITH (${appending}) AS SELECT auction, bidder, 0.908 * price AS price, `dateTime`, extra FROM Bid;
