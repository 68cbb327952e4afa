package dev.millrace.server.settings;

import dev.millrace.model.Limits;
import dev.millrace.parser.TextLimits;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.RuntimeSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code --config} and the environment can set. docs/settings.md describes each.
 *
 * @param drainTime how long a node that stops waits for the requests under way
 * @param kafka given to every Kafka client
 */
public record Settings(
    int partitions,
    int threads,
    int standbys,
    Duration commitInterval,
    Duration drainTime,
    MemoryBudget memory,
    long retentionBytes,
    int consumers,
    Placement placement,
    Security security,
    RegistrySettings registry,
    Outside outside,
    @Nullable String nodeId,
    Limits limits,
    TextLimits textLimits,
    Map<String, String> kafka) {
  public static final int DEFAULT_PARTITIONS = 4;
  public static final int MOST_PARTITIONS = 1024;

  private static final int MOST_BYTES_IN_ARRAY = 256 << 20;

  /** Reads a properties file, or gives the defaults for null. Throws Problem if it is wrong. */
  public static Settings read(@Nullable Path path) {
    return read(path, Map.of());
  }

  /** The same, with what the variables {@code MILLRACE_CONFIG_*} override. */
  public static Settings read(@Nullable Path path, Map<String, String> environment) {
    SettingsFile file = new SettingsFile(path, environment);
    long commitMillis = RuntimeSettings.DEFAULT_COMMIT_INTERVAL.toMillis();
    Settings settings =
        new Settings(
            file.count("partitions", DEFAULT_PARTITIONS, MOST_PARTITIONS),
            file.count("threads", RuntimeSettings.DEFAULT_THREADS, 1024),
            (int) file.number("standbys", 1, 0, 16),
            Duration.ofMillis(file.number("commit-millis", commitMillis, 5_000)),
            Duration.ofMillis(file.number("drain-millis", 10_000, 600_000)),
            MemoryBudget.read(file),
            file.number("retention-bytes", ProjectTopics.DEFAULT_RETENTION_BYTES, Long.MAX_VALUE),
            file.count("consumers", 64, 200),
            Placement.read(file),
            Security.read(file),
            RegistrySettings.read(file),
            Outside.read(file),
            file.text("node-id"),
            limits(file),
            textLimits(file),
            file.under("kafka."));
    file.refuseUnknownKeys();
    if (settings.nodeId() != null && !settings.nodeId().matches("[A-Za-z0-9.-]{1,100}")) {
      throw file.wrong("node-id", "must be up to 100 letters, digits, dots and hyphens");
    }
    settings.kafka().forEach(Secrets::addSetting);
    return settings;
  }

  /** The part of the memory budget that is on the heap. */
  public long cacheBytes() {
    return memory.cacheBytes();
  }

  /** Shows nothing, since some values are secret. */
  @Override
  public String toString() {
    return "Settings";
  }

  private static Limits limits(SettingsFile file) {
    Limits defaults = Limits.DEFAULT;
    return new Limits(
        file.count("results-per-row", defaults.resultsPerRow(), Integer.MAX_VALUE),
        file.count("ticks-per-jump", defaults.ticksPerJump(), Integer.MAX_VALUE),
        file.number("function-steps", defaults.functionSteps(), Long.MAX_VALUE),
        file.count("function-depth", defaults.functionDepth(), 1_000),
        file.count("snapshot-rows", defaults.snapshotRows(), Integer.MAX_VALUE),
        file.number("snapshot-millis", defaults.snapshotMillis(), 300_000),
        file.count("record-bytes", defaults.recordBytes(), MOST_BYTES_IN_ARRAY));
  }

  private static TextLimits textLimits(SettingsFile file) {
    TextLimits defaults = TextLimits.DEFAULT;
    return new TextLimits(
        file.count("program-bytes", defaults.programBytes(), 64 << 20),
        file.count("statements", defaults.statements(), 1_000_000),
        file.count("nesting", defaults.nesting(), 1_000));
  }
}
