CREATE TABLE q0 WITH (${appending}) AS SELECT auction, bidder, price, `dateTime`, extra FROM Bid;
