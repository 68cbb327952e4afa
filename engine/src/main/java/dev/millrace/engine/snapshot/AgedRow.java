package dev.millrace.engine.snapshot;

import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.bytes.RowCodec;
import java.util.Arrays;
import java.util.Comparator;

/**
 * A row of a table of a snapshot query.
 *
 * @param age orders the table's rows oldest first, whichever tasks hold them
 */
@SuppressWarnings("ArrayRecordComponent")
record AgedRow(byte[] age, Row row) {
  static final Comparator<AgedRow> OLDEST_FIRST =
      Comparator.comparing(AgedRow::age, Arrays::compareUnsigned);

  static Codec<AgedRow> codec(Schema schema) {
    Codec<Row> rows = Codecs.row(new RowCodec(schema.types()));
    return Codecs.of(
        (aged, out) -> {
          out.writeBytes(aged.age);
          rows.write(aged.row, out);
        },
        in -> new AgedRow(in.readBytes(), rows.read(in)),
        aged -> 40 + aged.age.length + rows.heapBytes(aged.row));
  }
}
