package dev.millrace.benchmarks.workloads;

import dev.millrace.benchmarks.comparison.EngineName;
import dev.millrace.benchmarks.comparison.Job;
import dev.millrace.benchmarks.comparison.Query;
import dev.millrace.benchmarks.comparison.Resources;
import dev.millrace.benchmarks.comparison.Verifier;
import dev.millrace.benchmarks.kafka.Trade;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A query over the trades. Every engine writes the same fields for it. Its CCL and its Flink SQL
 * are resources with its name.
 */
enum Workload implements Query {
  FILTER,
  LAST100,
  TUMBLE,
  REGROUP,
  JOIN,
  RISING;

  static final int LARGE_VOLUME = 900;
  static final int ROWS_KEPT = 100;
  static final int SLICE_MILLIS = 10_000;

  /** A row of {@code filter}. */
  public record Large(String symbol, double price, int volume, String broker) {}

  /** A row of {@code last100}. */
  public record Recent(String symbol, double mean, double highest) {}

  /** A row of {@code tumble} or {@code regroup}, whose slice is that of its timestamp. */
  public record Slice(String name, long trades, double mean) {}

  /** A row of {@code join}. */
  public record Listed(String symbol, double price, int volume, String sector) {}

  /** A row of {@code rising}, with the first and the third price. Rises do not overlap. */
  public record Rise(String symbol, double low, double high) {}

  @Override
  public List<String> inputTopics() {
    return this == JOIN ? List.of(Input.TRADES, Input.LISTINGS) : List.of(Input.TRADES);
  }

  @Override
  public long milliOf(int row) {
    return Trade.FIRST_MILLI + row;
  }

  @Override
  public Map<String, String> ccl() {
    return Map.of(MAIN, text(this + ".ccl"), "trades.ccl", text("trades.ccl"));
  }

  @Override
  public String flinkSql() {
    return text("flink/trades.sql") + text("flink/" + this + ".sql");
  }

  @Override
  public Verifier verifier(Job job, EngineName engine) {
    return engine == EngineName.DRAIN
        ? Oracle.ofDrain(job)
        : Oracle.of(this, job, engine == EngineName.STREAMS);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static String text(String file) {
    return Resources.text("/workloads/" + file);
  }
}
