package dev.millrace.runtime;

import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.engine.database.Databases;
import dev.millrace.model.Limits;
import dev.millrace.state.CacheBudget;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/**
 * How a node runs its projects.
 *
 * @param kafka what every Kafka client is given: {@code bootstrap.servers} at least
 * @param nodeId the same after a restart and unique among the nodes, so that a node which comes
 *     back gets its tasks at once; letters, digits, dots and hyphens
 * @param threads stream threads for each project
 * @param commitInterval how soon results are committed when there is no backlog
 * @param cache the heap for cached state, shared by all projects
 * @param rocksDbBytes block cache and write buffers together, shared by the whole process
 */
public record RuntimeSettings(
    Map<String, Object> kafka,
    Path stateFolder,
    String nodeId,
    int threads,
    Duration commitInterval,
    CacheBudget cache,
    long rocksDbBytes,
    Limits limits,
    Databases databases,
    SchemaRegistry registry,
    Neighbours neighbours) {
  public static final int DEFAULT_THREADS = Math.min(8, Runtime.getRuntime().availableProcessors());
  public static final Duration DEFAULT_COMMIT_INTERVAL = Duration.ofMillis(100);
  public static final long DEFAULT_CACHE_BYTES = Runtime.getRuntime().maxMemory() / 4;
  public static final long DEFAULT_ROCKSDB_BYTES = 512L << 20;

  public RuntimeSettings {
    kafka = Map.copyOf(kafka);
  }

  /** The defaults. */
  public static RuntimeSettings of(String bootstrapServers, Path stateFolder, String nodeId) {
    return new RuntimeSettings(
        Map.of("bootstrap.servers", bootstrapServers),
        stateFolder,
        nodeId,
        DEFAULT_THREADS,
        DEFAULT_COMMIT_INTERVAL,
        new CacheBudget(DEFAULT_CACHE_BYTES),
        DEFAULT_ROCKSDB_BYTES,
        Limits.DEFAULT,
        Databases.NONE,
        SchemaRegistry.NONE,
        Neighbours.NONE);
  }

  public RuntimeSettings withThreads(int count) {
    return new RuntimeSettings(
        kafka,
        stateFolder,
        nodeId,
        count,
        commitInterval,
        cache,
        rocksDbBytes,
        limits,
        databases,
        registry,
        neighbours);
  }
}
