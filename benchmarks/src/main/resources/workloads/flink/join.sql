-- A temporal join. A regular one would keep every trade, and could meet a listing that is later replaced.
CREATE TABLE Listings (symbol STRING, sector STRING, ts TIMESTAMP_LTZ(3) METADATA FROM 'timestamp',
    WATERMARK FOR ts AS ts, PRIMARY KEY (symbol) NOT ENFORCED)
  WITH ('connector' = 'upsert-kafka', 'topic' = 'listings', 'key.format' = 'raw', 'value.format' = 'json', ${reading});
CREATE TABLE Results (symbol STRING, price DOUBLE, volume INT, sector STRING) LIKE Stamped;
INSERT INTO Results SELECT T.ts, T.symbol, T.price, T.volume, L.sector
FROM TradesInEventTime AS T JOIN Listings FOR SYSTEM_TIME AS OF T.ts AS L ON T.symbol = L.symbol;
