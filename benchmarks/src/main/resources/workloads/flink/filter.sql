CREATE TABLE Results (symbol STRING, price DOUBLE, volume INT, broker STRING) LIKE Stamped;
INSERT INTO Results SELECT ts, symbol, price, volume, broker FROM Trades WHERE volume > 900;
