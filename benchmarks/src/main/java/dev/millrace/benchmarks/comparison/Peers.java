package dev.millrace.benchmarks.comparison;

import dev.millrace.runtime.RuntimeSettings;
import java.util.Map;

/** What every peer is given, so that it has all that a Millrace node has by default. */
public final class Peers {
  public static final int THREADS = RuntimeSettings.DEFAULT_THREADS;

  /** What Millrace's commit interval comes to under a backlog. */
  public static final long COMMIT_MILLIS = 1_000;

  public static final Map<String, Object> CONSUMER_SETTINGS =
      Map.of(
          "max.poll.records", 5_000,
          "heartbeat.interval.ms", 250,
          "fetch.max.wait.ms", 50,
          "receive.buffer.bytes", -1);

  public static final Map<String, Object> PRODUCER_SETTINGS =
      Map.of(
          "batch.size",
          128 << 10,
          "linger.ms",
          100,
          "buffer.memory",
          64 << 20,
          "send.buffer.bytes",
          -1);

  private Peers() {}
}
