package dev.millrace.state;

import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.Arrays;

/** A run of records, packed into one array so that storing it is a copy. */
final class Chunk {
  static final Codec<Chunk> CODEC = Codecs.of(Chunk::write, Chunk::read, Chunk::heapBytes);

  private static final int[] NO_RECORDS = {0};

  private byte[] bytes = Bytes.EMPTY;

  /** Record {@code i} lies between {@code bounds[first + i]} and the bound after it. */
  private int[] bounds = NO_RECORDS;

  private int first;
  private int size;

  int size() {
    return size;
  }

  ByteReader get(int index) {
    return new ByteReader(bytes, bounds[first + index]);
  }

  void add(byte[] record, int from, int length) {
    if (first + size + 1 == bounds.length || length > bytes.length - bounds[first + size]) {
      makeRoom(length);
    }
    int start = bounds[first + size];
    System.arraycopy(record, from, bytes, start, length);
    bounds[first + ++size] = start + length;
  }

  void removeFirst(int count) {
    first += count;
    size -= count;
  }

  void removeLast() {
    size--;
  }

  /** The records from {@code from} up to {@code to}, as a chunk with no room to spare. */
  Chunk copy(int from, int to) {
    Chunk copy = new Chunk();
    int start = bounds[first + from];
    copy.bytes = Arrays.copyOfRange(bytes, start, bounds[first + to]);
    copy.size = to - from;
    copy.bounds = new int[copy.size + 1];
    for (int i = 1; i <= copy.size; i++) {
      copy.bounds[i] = bounds[first + from + i] - start;
    }
    return copy;
  }

  long heapBytes() {
    return 64L + bytes.length + 4L * bounds.length;
  }

  void write(ByteWriter out) {
    out.writeCount(size);
    for (int i = first; i < first + size; i++) {
      out.writeCount(bounds[i + 1] - bounds[i]);
    }
    out.writeRaw(bytes, bounds[first], bounds[first + size] - bounds[first]);
  }

  static Chunk read(ByteReader in) {
    Chunk chunk = new Chunk();
    chunk.size = in.readSize();
    chunk.bounds = new int[chunk.size + 1];
    for (int i = 0; i < chunk.size; i++) {
      chunk.bounds[i + 1] = chunk.bounds[i] + in.readSize();
    }
    int length = chunk.bounds[chunk.size];
    chunk.bytes = Arrays.copyOfRange(in.array(), in.offset(), in.offset() + length);
    in.skip(length);
    return chunk;
  }

  /** Moves the records to the front of arrays that they fill about half. */
  private void makeRoom(int length) {
    int start = bounds[first];
    int used = bounds[first + size] - start;
    int wantedBytes = Math.addExact(Math.multiplyExact(used, 2), length);
    boolean bytesFit = bytes.length >= used + used / 2 + length && bytes.length / 4 <= wantedBytes;
    byte[] newBytes = bytesFit ? bytes : new byte[wantedBytes];
    int[] newBounds = bounds.length >= size + size / 2 + 2 ? bounds : new int[2 * size + 2];
    System.arraycopy(bytes, start, newBytes, 0, used);
    for (int i = 0; i <= size; i++) {
      newBounds[i] = bounds[first + i] - start;
    }
    bytes = newBytes;
    bounds = newBounds;
    first = 0;
  }
}
