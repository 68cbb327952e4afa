CREATE TABLE Results (symbol STRING, low DOUBLE, high DOUBLE) LIKE Stamped;
INSERT INTO Results SELECT risen, symbol, low, high FROM TradesAsRead MATCH_RECOGNIZE (
  PARTITION BY symbol ORDER BY arrival
  MEASURES C.ts AS risen, A.price AS low, C.price AS high
  AFTER MATCH SKIP PAST LAST ROW
  PATTERN (A B C)
  DEFINE B AS B.price > A.price, C AS C.price > B.price);
