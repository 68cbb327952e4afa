package dev.millrace.server.settings;

import dev.millrace.runtime.RuntimeSettings;

/**
 * The one budget for state in memory, and how it is split.
 *
 * @param cacheBytes on the heap, for the operators' cached state
 * @param rocksDbBytes off the heap, for RocksDB's block cache and write buffers
 */
public record MemoryBudget(long cacheBytes, long rocksDbBytes) {
  private static final long LEAST_BUDGET = 16 << 20;
  private static final long LEAST_FOR_ROCKSDB = LEAST_BUDGET / 2;

  public long bytes() {
    return cacheBytes + rocksDbBytes;
  }

  static MemoryBudget read(SettingsFile file) {
    long budget = file.number("memory-bytes", 0, LEAST_BUDGET, Long.MAX_VALUE);
    long usualCache = RuntimeSettings.DEFAULT_CACHE_BYTES;
    long cache =
        file.number(
            "cache-bytes", budget == 0 ? usualCache : Math.min(usualCache, budget / 2), 1L << 50);
    if (budget == 0) {
      return new MemoryBudget(cache, RuntimeSettings.DEFAULT_ROCKSDB_BYTES);
    }
    if (budget - cache < LEAST_FOR_ROCKSDB) {
      throw file.wrong("cache-bytes", "is a part of memory-bytes, and must leave 8MB for RocksDB");
    }
    return new MemoryBudget(cache, budget - cache);
  }
}
