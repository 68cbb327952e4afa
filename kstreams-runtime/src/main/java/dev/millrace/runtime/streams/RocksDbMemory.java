package dev.millrace.runtime.streams;

import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.streams.state.RocksDBConfigSetter;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.Cache;
import org.rocksdb.CompressionType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.WriteBufferManager;

/** Puts the block caches and write buffers of all stores in the process under one budget. */
public final class RocksDbMemory implements RocksDBConfigSetter {
  static final String BYTES = "millrace.rocksdb.bytes";

  /** Few shards, since the filter of a whole file must fit in one. */
  private static final int SHARD_BITS = 3;

  private static final double INDEX_SHARE = 0.3;

  private record Pool(Cache cache, WriteBufferManager buffers) {}

  /** Made for the first store, and kept for the life of the process. */
  private static final AtomicReference<Pool> POOL = new AtomicReference<>();

  /** What the block cache and the write buffers hold now. */
  public static long usedBytes() {
    Pool pool = POOL.get();
    return pool == null ? 0 : pool.cache().getUsage();
  }

  @Override
  public void setConfig(String store, Options options, Map<String, Object> config) {
    Pool pool = pool(Long.parseLong(String.valueOf(config.get(BYTES))));
    BlockBasedTableConfig tables = (BlockBasedTableConfig) options.tableFormatConfig();
    tables.setBlockCache(pool.cache());
    // Outside the cache, indexes and filters would grow with the state, past any budget.
    tables.setCacheIndexAndFilterBlocks(true);
    tables.setCacheIndexAndFilterBlocksWithHighPriority(true);
    tables.setPinL0FilterAndIndexBlocksInCache(true);
    options.setTableFormatConfig(tables);
    options.setWriteBufferManager(pool.buffers());
    options.setCompressionType(CompressionType.LZ4_COMPRESSION);
    // Every new key is looked up first, so the last level needs its bloom filter too.
    options.setOptimizeFiltersForHits(false);
  }

  @Override
  public void close(String store, Options options) {}

  private static synchronized Pool pool(long bytes) {
    Pool pool = POOL.get();
    if (pool == null) {
      Cache cache = new LRUCache(bytes, SHARD_BITS, false, INDEX_SHARE);
      pool = new Pool(cache, new WriteBufferManager(bytes / 2, cache));
      POOL.set(pool);
    }
    return pool;
  }
}
