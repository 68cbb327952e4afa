package dev.millrace.state.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ByteStoreTest {
  @Test
  void memoryKeepsTheContract() {
    checkContract(new MemoryStore());
  }

  @Test
  void rocksKeepsTheContractAndItsEntries(@TempDir Path folder) {
    try (RocksStore store = new RocksStore(folder)) {
      checkContract(store);
    }
    try (RocksStore store = new RocksStore(folder)) {
      assertThat(store.get(of(3))).isEqualTo(of(3));
    }
  }

  @Test
  void rocksNamesAFolderThatItCannotUse(@TempDir Path folder) throws IOException {
    Path file = Files.createFile(folder.resolve("taken"));
    assertThatThrownBy(() -> new RocksStore(file))
        .hasMessageContaining("cannot open the state in " + file);
  }

  private static void checkContract(ByteStore store) {
    for (int key : List.of(200, 1, 2, 250)) {
      store.put(of(key), of(key));
    }
    ByteRanges.Cursor before = store.scan(of(2), of(250));
    store.delete(of(200));
    store.put(of(3), of(3));
    assertThat(store.get(of(200))).isNull();
    assertThat(keys(before)).containsExactly(2, 200);
    assertThat(keys(store.scan(of(0), of(255)))).containsExactly(1, 2, 3, 250);
    assertThat(keys(store.scan(of(9), of(2)))).isEmpty();
  }

  private static List<Integer> keys(ByteRanges.Cursor cursor) {
    try (cursor) {
      List<Integer> keys = new ArrayList<>();
      while (cursor.next()) {
        assertThat(cursor.value()).isEqualTo(cursor.key());
        keys.add(cursor.key()[0] & 0xFF);
      }
      return keys;
    }
  }

  private static byte[] of(int value) {
    return new byte[] {(byte) value};
  }
}
