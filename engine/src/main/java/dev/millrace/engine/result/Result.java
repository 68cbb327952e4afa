package dev.millrace.engine.result;

import dev.millrace.engine.relation.Arrangement;
import dev.millrace.model.Row;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;

/**
 * A computed result, with all that a clause may want to know of the scope that it came from.
 *
 * @param group the key of its group in the OUTPUT clause
 */
@SuppressWarnings("ArrayRecordComponent")
record Result(Row row, boolean arrival, byte[] group, byte[] sortKey, byte[] limitKey)
    implements Arrangement.Item {
  /** What is stored has outlived its trigger, so it is never read back as an arrival. */
  static Codec<Result> codec(Codec<Row> rows) {
    return Codecs.of(
        (result, out) -> {
          rows.write(result.row, out);
          out.writeBytes(result.group);
          out.writeBytes(result.sortKey);
          out.writeBytes(result.limitKey);
        },
        in -> new Result(rows.read(in), false, in.readBytes(), in.readBytes(), in.readBytes()),
        result ->
            80
                + rows.heapBytes(result.row)
                + result.group.length
                + result.sortKey.length
                + result.limitKey.length);
  }

  Result at(long time) {
    return new Result(row.at(time), arrival, group, sortKey, limitKey);
  }
}
