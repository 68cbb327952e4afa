package dev.millrace.engine.aggregate;

import dev.millrace.state.Codec;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.PagedMap;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the places in the {@link Accumulators} of one query, and stores what is in them. The
 * order in which they are claimed is part of the stored format.
 */
final class Layout {
  private final StateOwner state;
  private final BitSet floatWords = new BitSet();
  private final List<Part<?>> parts = new ArrayList<>();
  private int wordCount;

  Layout(StateOwner state) {
    this.state = state;
  }

  /** The index of a new word, which starts as zero. */
  int word() {
    return wordCount++;
  }

  /** A word for the bits of a FLOAT. */
  int floatWord() {
    floatWords.set(wordCount);
    return word();
  }

  /** A place for an object that is stored with the group. */
  <T> Part<T> part(Codec<T> codec, Supplier<T> initial) {
    return claim(codec, initial, value -> {});
  }

  /** The same for an object that has pages, which {@code release} frees. */
  <T> Part<T> part(Codec<T> codec, Supplier<T> initial, Consumer<T> release) {
    return claim(codec, initial, release);
  }

  Part<PagedDeque> deque() {
    return claim(state.dequeCodec(), state::newDeque, PagedDeque::clear);
  }

  Part<PagedMap> map() {
    return claim(state.mapCodec(), state::newMap, PagedMap::clear);
  }

  Accumulators newGroup() {
    return new Accumulators(wordCount);
  }

  void clear(Accumulators group) {
    if (group.parts != null) {
      for (Part<?> part : parts) {
        part.release(group);
      }
      group.parts = null;
    }
    Arrays.fill(group.words, 0);
    group.rows = 0;
  }

  void write(Accumulators group, ByteWriter out) {
    out.writeCount(group.rows);
    for (int i = 0; i < wordCount; i++) {
      if (floatWords.get(i)) {
        // The last bytes of a round number are zeros.
        out.writeCount(Long.reverseBytes(group.words[i]));
      } else {
        out.writeSigned(group.words[i]);
      }
    }
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).write(group, out);
    }
  }

  Accumulators read(ByteReader in) {
    Accumulators group = newGroup();
    group.rows = in.readCount();
    for (int i = 0; i < wordCount; i++) {
      group.words[i] = floatWords.get(i) ? Long.reverseBytes(in.readCount()) : in.readSigned();
    }
    for (int i = 0; i < parts.size(); i++) {
      parts.get(i).read(group, in);
    }
    return group;
  }

  long heapBytes(Accumulators group) {
    long bytes = 48 + 8L * wordCount;
    if (group.parts != null) {
      bytes += 16 + 4L * parts.size();
      for (int i = 0; i < parts.size(); i++) {
        bytes += parts.get(i).heapBytes(group);
      }
    }
    return bytes;
  }

  private <T> Part<T> claim(Codec<T> codec, Supplier<T> initial, Consumer<T> release) {
    Part<T> part = new Part<>(parts.size(), codec, initial, release);
    parts.add(part);
    return part;
  }

  /** One object's place in every group. */
  final class Part<T> {
    private final int index;
    private final Codec<T> codec;
    private final Supplier<T> initial;
    private final Consumer<T> release;

    private Part(int index, Codec<T> codec, Supplier<T> initial, Consumer<T> release) {
      this.index = index;
      this.codec = codec;
      this.initial = initial;
      this.release = release;
    }

    /** The object, if the group has one. */
    @SuppressWarnings("unchecked") // Only set() fills this index.
    @Nullable T find(Accumulators group) {
      return group.parts == null ? null : (T) group.parts[index];
    }

    /** The object, which is made if the group has none. */
    T open(Accumulators group) {
      T value = find(group);
      if (value == null) {
        value = initial.get();
        set(group, value);
      }
      return value;
    }

    void set(Accumulators group, @Nullable T value) {
      if (group.parts == null) {
        group.parts = new Object[parts.size()];
      }
      group.parts[index] = value;
    }

    private void release(Accumulators group) {
      T value = find(group);
      if (value != null) {
        release.accept(value);
      }
    }

    private void write(Accumulators group, ByteWriter out) {
      T value = find(group);
      if (value == null || codec.isEmpty(value)) {
        out.writeByte(0);
      } else {
        out.writeByte(1);
        codec.write(value, out);
      }
    }

    private void read(Accumulators group, ByteReader in) {
      if (in.readByte() != 0) {
        set(group, codec.read(in));
      }
    }

    private long heapBytes(Accumulators group) {
      T value = find(group);
      return value == null ? 0 : codec.heapBytes(value);
    }
  }
}
