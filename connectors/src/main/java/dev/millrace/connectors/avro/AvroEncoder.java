package dev.millrace.connectors.avro;

import dev.millrace.connectors.registry.Framing;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.model.Column;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.text.Intervals;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.avro.JsonProperties;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;

/**
 * Writes rows as Avro records. Every field may be null and is by default, so adding or removing a
 * column is compatible in both directions.
 */
public final class AvroEncoder {
  private final List<Column> columns;
  private final byte[] framing;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final BinaryEncoder out = EncoderFactory.get().binaryEncoder(bytes, null);

  /** Registers the schema. */
  public AvroEncoder(String name, List<Column> columns, SchemaRegistry registry, String subject) {
    this.columns = columns;
    List<Schema.Field> fields = columns.stream().map(AvroEncoder::field).toList();
    Schema schema = Schema.createRecord(name, null, "millrace", false, fields);
    framing = Framing.of(registry.register(subject, "AVRO", schema.toString()));
  }

  public byte[] encode(Row row) {
    bytes.reset();
    try {
      out.writeFixed(framing);
      for (int column = 0; column < columns.size(); column++) {
        out.writeIndex(row.isNull(column) ? 0 : 1);
        if (!row.isNull(column)) {
          write(row, column, columns.get(column).type());
        }
      }
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private void write(Row row, int column, Type type) throws IOException {
    switch (type) {
      case BOOLEAN -> out.writeBoolean(row.getBoolean(column));
      case INTEGER, LONG, TIMESTAMP -> out.writeLong(row.getLong(column));
      case FLOAT -> out.writeDouble(row.getDouble(column));
      case STRING -> out.writeString(row.getString(column));
      case INTERVAL -> out.writeString(Intervals.format(row.getLong(column)));
      case BLOB -> out.writeBytes(row.getBlob(column));
    }
  }

  private static Schema.Field field(Column column) {
    Schema type =
        switch (column.type()) {
          case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
          case INTEGER -> Schema.create(Schema.Type.INT);
          case LONG -> Schema.create(Schema.Type.LONG);
          case FLOAT -> Schema.create(Schema.Type.DOUBLE);
          case STRING, INTERVAL -> Schema.create(Schema.Type.STRING);
          case TIMESTAMP ->
              LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
          case BLOB -> Schema.create(Schema.Type.BYTES);
        };
    return new Schema.Field(
        column.name(),
        Schema.createUnion(Schema.create(Schema.Type.NULL), type),
        null,
        JsonProperties.NULL_VALUE);
  }
}
