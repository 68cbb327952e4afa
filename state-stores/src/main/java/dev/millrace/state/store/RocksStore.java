package dev.millrace.state.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.CompressionType;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/**
 * A RocksDB database in a folder, for a run without a broker whose state outgrows the heap. It
 * keeps no log, so its contents survive {@link #close()} but not a crash.
 */
public final class RocksStore implements ByteStore, AutoCloseable {
  private static final int BLOOM_BITS_PER_KEY = 10;
  private static final long WRITE_BUFFER_BYTES = 16 << 20;

  private static final long BATCH_BYTES = 256 << 10;

  static {
    RocksDB.loadLibrary();
  }

  private final Path folder;
  private final BloomFilter filter = new BloomFilter(BLOOM_BITS_PER_KEY);
  private final Options options = new Options();
  private final WriteOptions writes = new WriteOptions().setDisableWAL(true);
  private final RocksDB database;

  /** Writes that the database has not seen yet. They go in before any read. */
  private final WriteBatch batch = new WriteBatch();

  private long batchBytes;

  /** Opens the database in the folder, making both if they are missing. */
  public RocksStore(Path folder) {
    this.folder = folder;
    options
        .setCreateIfMissing(true)
        .setCompressionType(CompressionType.LZ4_COMPRESSION)
        .setWriteBufferSize(WRITE_BUFFER_BYTES)
        .setTableFormatConfig(new BlockBasedTableConfig().setFilterPolicy(filter));
    try {
      Files.createDirectories(folder);
      database = RocksDB.open(options, folder.toString());
    } catch (IOException | RocksDBException e) {
      closeOptions();
      throw failure("open", e);
    }
  }

  @Override
  public byte @Nullable [] get(byte[] key) {
    writeBatch();
    try {
      return database.get(key);
    } catch (RocksDBException e) {
      throw failure("read", e);
    }
  }

  @Override
  public void put(byte[] key, byte[] value) {
    try {
      batch.put(key, value);
      batched(key.length + value.length);
    } catch (RocksDBException e) {
      throw failure("write", e);
    }
  }

  @Override
  public void delete(byte[] key) {
    try {
      batch.delete(key);
      batched(key.length);
    } catch (RocksDBException e) {
      throw failure("write", e);
    }
  }

  @Override
  public Cursor scan(byte[] from, byte[] to) {
    writeBatch();
    return new Walk(from, to);
  }

  @Override
  public void close() {
    try {
      writeBatch();
    } finally {
      database.close();
      closeOptions();
    }
  }

  private void batched(int bytes) {
    batchBytes += 1 + bytes;
    if (batchBytes >= BATCH_BYTES) {
      writeBatch();
    }
  }

  private void writeBatch() {
    if (batchBytes > 0) {
      try {
        database.write(writes, batch);
      } catch (RocksDBException e) {
        throw failure("write", e);
      }
      batch.clear();
      batchBytes = 0;
    }
  }

  private void closeOptions() {
    batch.close();
    writes.close();
    options.close();
    filter.close();
  }

  private UncheckedIOException failure(String action, Exception cause) {
    String message = "cannot " + action + " the state in " + folder + ": " + cause.getMessage();
    return new UncheckedIOException(message, new IOException(cause));
  }

  private final class Walk implements Cursor {
    private final byte[] from;
    private final Slice end;
    private final ReadOptions reads;
    private final RocksIterator iterator;
    private boolean started;

    Walk(byte[] from, byte[] to) {
      this.from = from;
      end = new Slice(to);
      reads = new ReadOptions().setIterateUpperBound(end);
      iterator = database.newIterator(reads);
    }

    @Override
    public boolean next() {
      if (!started) {
        started = true;
        iterator.seek(from);
      } else if (iterator.isValid()) {
        iterator.next();
      }
      if (iterator.isValid()) {
        return true;
      }
      try {
        iterator.status();
        return false;
      } catch (RocksDBException e) {
        throw failure("read", e);
      }
    }

    @Override
    public byte[] key() {
      return iterator.key();
    }

    @Override
    public byte[] value() {
      return iterator.value();
    }

    @Override
    public void close() {
      iterator.close();
      reads.close();
      end.close();
    }
  }
}
