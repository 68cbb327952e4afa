package dev.millrace.benchmarks.kafka;

import java.util.Locale;

/** A query over the trades. Every engine writes the same fields for it. */
enum Workload {
  FILTER("SELECT symbol, price, volume, broker FROM Trades WHERE volume > 900"),
  LAST100(
      "SELECT symbol, AVG(price) AS mean, MAX(price) AS highest FROM Trades KEEP 100 ROWS"
          + " GROUP BY symbol"),
  TUMBLE(slicesOf("symbol")),
  REGROUP(slicesOf("broker"));

  static final int LARGE_VOLUME = 900;
  static final int ROWS_KEPT = 100;
  static final int SLICE_MILLIS = 10_000;

  /** A row of {@code filter}. */
  public record Large(String symbol, double price, int volume, String broker) {}

  /** A row of {@code last100}. */
  public record Recent(String symbol, double mean, double highest) {}

  /** A row of {@code tumble} or {@code regroup}, whose slice is that of its timestamp. */
  public record Slice(String name, long trades, double mean) {}

  private final String query;

  Workload(String query) {
    this.query = query;
  }

  String program(String outputTopic) {
    return """
    CREATE INPUT STREAM Trades
      SCHEMA (ts TIMESTAMP, symbol STRING, price FLOAT, volume INTEGER, broker STRING)
      PROPERTIES TOPIC = '%s', PARTITIONED BY = "symbol",
                 TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 0 SECONDS;
    CREATE OUTPUT STREAM Out PROPERTIES TOPIC = '%s' AS %s;
    """
        .formatted(Broker.INPUT, outputTopic, query);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static String slicesOf(String key) {
    return "SELECT %s AS name, COUNT(*) AS trades, AVG(price) AS mean FROM Trades".formatted(key)
        + " WINDOW TUMBLING (10 SECONDS) GROUP BY "
        + key;
  }
}
