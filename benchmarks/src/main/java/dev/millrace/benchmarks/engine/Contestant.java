package dev.millrace.benchmarks.engine;

/** An engine that runs one query, and tells a {@link Digest} its results. */
public interface Contestant extends AutoCloseable {
  /** Takes a reference row. Only {@link Query#JOIN} has them, and they come before all trades. */
  void list(String symbol, int lot);

  /** Takes a trade; {@code ts} is in milliseconds, and rises. */
  void trade(long ts, String symbol, double price, int volume, String broker);

  /** Gives every result that the trades so far have decided. The last slice stays open. */
  void flush();

  @Override
  void close();
}
