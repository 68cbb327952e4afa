package dev.millrace.cli.local;

import dev.millrace.cli.common.Cleanup;
import dev.millrace.state.store.ByteStore;
import dev.millrace.state.store.MemoryStore;
import dev.millrace.state.store.RocksStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stores for the tasks of a run. Each starts on the heap and moves to RocksDB in a temporary folder
 * once much has been written, so a small run neither loads the native library nor touches the disk.
 */
final class ScratchStores implements Supplier<ByteStore>, AutoCloseable {
  private static final long HEAP_BYTES = 4 << 20;
  private static final int BYTES_PER_ENTRY = 96;

  private final Cleanup cleanup;
  private final List<RocksStore> opened = new ArrayList<>();
  private long written;

  ScratchStores(Cleanup cleanup) {
    this.cleanup = cleanup;
  }

  @Override
  public ByteStore get() {
    return new Spilling();
  }

  @Override
  public void close() {
    opened.forEach(RocksStore::close);
  }

  private final class Spilling implements ByteStore {
    private ByteStore store = new MemoryStore();
    private byte[] pastLastKey = {};

    @Override
    public byte @Nullable [] get(byte[] key) {
      return store.get(key);
    }

    @Override
    public void put(byte[] key, byte[] value) {
      store.put(key, value);
      if (store instanceof MemoryStore) {
        if (Arrays.compareUnsigned(key, pastLastKey) >= 0) {
          pastLastKey = Arrays.copyOf(key, key.length + 1);
        }
        written += key.length + value.length + BYTES_PER_ENTRY;
        if (written > HEAP_BYTES) {
          spill();
        }
      }
    }

    @Override
    public void delete(byte[] key) {
      store.delete(key);
    }

    @Override
    public Cursor scan(byte[] from, byte[] to) {
      return store.scan(from, to);
    }

    private void spill() {
      RocksStore disk = new RocksStore(cleanup.temporaryFolder("millrace-run-"));
      opened.add(disk);
      try (Cursor entries = store.scan(new byte[0], pastLastKey)) {
        while (entries.next()) {
          disk.put(entries.key(), entries.value());
        }
      }
      store = disk;
    }
  }
}
