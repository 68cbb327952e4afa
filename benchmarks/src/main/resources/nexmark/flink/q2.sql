CREATE TABLE q2 WITH (${appending}) AS SELECT auction, price FROM Bid WHERE MOD(auction, 123) = 0;
