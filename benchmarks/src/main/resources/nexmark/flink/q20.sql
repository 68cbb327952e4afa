CREATE TABLE q20 WITH (${appending}) AS
SELECT B.auction, B.bidder, B.price, B.channel, B.url, CAST(B.`dateTime` AS TIMESTAMP(3)) AS bid_dateTime, B.extra AS bid_extra,
    A.itemName, A.description, A.initialBid, A.reserve, CAST(A.`dateTime` AS TIMESTAMP(3)) AS auction_dateTime, A.ends AS expires,
    A.seller, A.category, A.extra AS auction_extra
FROM Bid AS B JOIN Auction AS A ON B.auction = A.id WHERE A.category = 10;
