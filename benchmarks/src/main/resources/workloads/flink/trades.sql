-- The time is the Kafka record's, which is the trade's and costs Flink less than converting the field.
CREATE TABLE Trades (symbol STRING, price DOUBLE, volume INT, broker STRING, ts TIMESTAMP_LTZ(3) METADATA FROM 'timestamp')
  WITH ('connector' = 'kafka', 'topic' = 'trades', 'format' = 'json', ${from}, ${reading});
CREATE TABLE TradesInEventTime (symbol STRING, price DOUBLE, volume INT, broker STRING, ts TIMESTAMP_LTZ(3) METADATA FROM 'timestamp',
    WATERMARK FOR ts AS ts)
  WITH ('connector' = 'kafka', 'topic' = 'trades', 'format' = 'json', ${from}, ${reading});
-- A symbol's trades are in order in one partition, so they need no sorting by event time.
CREATE TABLE TradesAsRead (arrival AS PROCTIME()) LIKE Trades;
-- A result's time goes into its record's timestamp.
CREATE TABLE Stamped (ts TIMESTAMP_LTZ(3) METADATA FROM 'timestamp') WITH ('connector' = 'kafka', 'format' = 'json', ${writing});
