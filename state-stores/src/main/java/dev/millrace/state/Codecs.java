package dev.millrace.state;

import dev.millrace.model.Row;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.RowCodec;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Common codecs, and a short way to make others. */
public final class Codecs {
  public static final Codec<Long> LONG =
      of((value, out) -> out.writeSigned(value), ByteReader::readSigned, value -> 16);

  public static final Codec<byte[]> BYTES =
      of((value, out) -> out.writeBytes(value), ByteReader::readBytes, value -> 16L + value.length);

  private Codecs() {}

  /** A row with its timestamp. */
  public static Codec<Row> row(RowCodec columns) {
    return of(
        (row, out) -> {
          out.writeSigned(row.time());
          columns.write(row, out);
        },
        in -> {
          long time = in.readSigned();
          Row row = columns.read(in);
          row.setTime(time);
          return row;
        },
        Row::heapBytes);
  }

  public static <V> Codec<V> of(
      BiConsumer<V, ByteWriter> write, Function<ByteReader, V> read, ToLongFunction<V> heapBytes) {
    return of(write, read, heapBytes, value -> false);
  }

  public static <V> Codec<V> of(
      BiConsumer<V, ByteWriter> write,
      Function<ByteReader, V> read,
      ToLongFunction<V> heapBytes,
      Predicate<V> isEmpty) {
    return new Codec<>() {
      @Override
      public void write(V value, ByteWriter out) {
        write.accept(value, out);
      }

      @Override
      public V read(ByteReader in) {
        return read.apply(in);
      }

      @Override
      public long heapBytes(V value) {
        return heapBytes.applyAsLong(value);
      }

      @Override
      public boolean isEmpty(V value) {
        return isEmpty.test(value);
      }
    };
  }
}
