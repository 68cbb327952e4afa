CREATE TABLE q3 WITH (${appending}) AS
SELECT P.name, P.city, P.state, A.id FROM Auction AS A JOIN Person AS P ON A.seller = P.id
WHERE A.category = 10 AND P.state IN ('OR', 'ID', 'CA');
