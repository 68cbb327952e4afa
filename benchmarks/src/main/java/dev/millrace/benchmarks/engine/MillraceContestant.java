package dev.millrace.benchmarks.engine;

import dev.millrace.benchmarks.task.StoredRun;
import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunListener;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;

/** Millrace's engine as {@code millrace run} hosts it, with its state on the heap. */
final class MillraceContestant implements Contestant {
  private static final int TRADES = 0;
  private static final int LISTINGS = 1;

  private static final String INPUT =
      """
      CREATE INPUT STREAM Trades
        SCHEMA (ts TIMESTAMP, symbol STRING, price FLOAT, volume INTEGER, broker STRING)
        PROPERTIES PARTITIONED BY = "symbol", TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 0 SECONDS;
      """;

  private final LocalRun run;
  private boolean listing;

  MillraceContestant(Query query, Digest digest) {
    RunListener listener =
        query == Query.LAST100 || query == Query.RISING
            ? (stream, row) ->
                digest.add(row.getString(0), Digest.cents(row.getDouble(1)), row.getDouble(2))
            : (stream, row) -> digest.add(row.getString(0), row.getLong(1), row.getDouble(2));
    run = new LocalRun(StoredRun.plan(INPUT + statements(query)), RunOptions.PLAIN, listener);
  }

  private static String statements(Query query) {
    return switch (query) {
      case FILTER -> "SELECT symbol, volume, price FROM Trades WHERE volume > 900";
      case LAST100 ->
          "SELECT symbol, MAX(price), AVG(price) FROM Trades KEEP 100 ROWS GROUP BY symbol";
      case TUMBLE -> slicesOf("symbol");
      case REGROUP -> slicesOf("broker");
      case JOIN ->
          """
          CREATE INPUT STREAM Listings SCHEMA (symbol STRING, lot INTEGER)
            PROPERTIES PARTITIONED BY = "symbol", REFERENCE = TRUE;
          SELECT T.symbol, L.lot, T.price
          FROM Trades T JOIN Listings L KEEP LAST PER symbol ON T.symbol = L.symbol
          """;
      case RISING ->
          """
          SELECT symbol, A.price AS low, C.price AS high
          FROM Trades AS (A, B, C) PARTITION BY symbol
          WHERE B.price > A.price AND C.price > B.price
          """;
    };
  }

  private static String slicesOf(String key) {
    return "SELECT %1$s, COUNT(*), AVG(price) FROM Trades WINDOW TUMBLING (10 SECONDS) GROUP BY %1$s"
        .formatted(key);
  }

  @Override
  public void list(String symbol, int lot) {
    Row row = new Row(2);
    row.setObject(0, symbol);
    row.setLong(1, lot);
    run.offer(LISTINGS, 0, row, null);
    listing = true;
  }

  @Override
  public void trade(long ts, String symbol, double price, int volume, String broker) {
    if (listing) {
      run.finish(LISTINGS);
      listing = false;
    }
    Row row = new Row(5);
    row.setTime(ts * Micros.PER_MILLI);
    row.setLong(0, row.time());
    row.setObject(1, symbol);
    row.setDouble(2, price);
    row.setLong(3, volume);
    row.setObject(4, broker);
    run.offer(TRADES, 0, row, null);
  }

  @Override
  public void flush() {
    run.settle();
  }

  @Override
  public void close() {
    run.close();
  }
}
