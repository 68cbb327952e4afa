package dev.millrace.connectors.protobuf;

import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Duration;
import com.google.protobuf.Timestamp;
import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.ReservedElement;
import dev.millrace.connectors.registry.Framing;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.connectors.registry.WriterSchema;
import dev.millrace.model.Column;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as Protobuf messages. A column keeps the field number that it has in the subject's
 * latest schema, and no number is used twice, so that consumers outlive a change of the columns.
 */
public final class ProtobufEncoder {
  private static final Pattern NUMBER = Pattern.compile("\\b\\d{1,9}\\b");
  private static final int NANOS_PER_MICRO = 1_000;

  private final List<Column> columns;
  private final int[] numbers;
  private final byte[] framing;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final CodedOutputStream out = CodedOutputStream.newInstance(bytes);

  /** Registers the schema. */
  public ProtobufEncoder(
      String name, List<Column> columns, SchemaRegistry registry, String subject) {
    this.columns = columns;
    numbers = new int[columns.size()];
    String text = schemaText(name, firstMessage(registry.latest(subject)));
    framing = Framing.of(registry.register(subject, "PROTOBUF", text));
  }

  public byte[] encode(Row row) {
    bytes.reset();
    try {
      out.writeRawBytes(framing);
      // No indexes: it is the schema's first message.
      out.writeSInt32NoTag(0);
      for (int column = 0; column < numbers.length; column++) {
        if (!row.isNull(column)) {
          write(numbers[column], row, column);
        }
      }
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private void write(int number, Row row, int column) throws IOException {
    long whole = row.getLong(column);
    switch (columns.get(column).type()) {
      case BOOLEAN -> out.writeBool(number, row.getBoolean(column));
      case INTEGER, LONG -> out.writeInt64(number, whole);
      case FLOAT -> out.writeDouble(number, row.getDouble(column));
      case STRING -> out.writeString(number, row.getString(column));
      case BLOB -> out.writeByteArray(number, row.getBlob(column));
      case TIMESTAMP ->
          out.writeMessage(
              number,
              Timestamp.newBuilder()
                  .setSeconds(Math.floorDiv(whole, Micros.PER_SECOND))
                  .setNanos((int) Math.floorMod(whole, Micros.PER_SECOND) * NANOS_PER_MICRO)
                  .build());
      case INTERVAL ->
          out.writeMessage(
              number,
              Duration.newBuilder()
                  .setSeconds(whole / Micros.PER_SECOND)
                  .setNanos((int) (whole % Micros.PER_SECOND) * NANOS_PER_MICRO)
                  .build());
    }
  }

  private static @Nullable MessageElement firstMessage(@Nullable WriterSchema latest) {
    if (latest == null || !latest.type().equals("PROTOBUF")) {
      return null;
    }
    return ProtoFiles.parse(latest).getTypes().stream()
        .filter(MessageElement.class::isInstance)
        .map(MessageElement.class::cast)
        .findFirst()
        .orElse(null);
  }

  /** Numbers the columns on the way. */
  private String schemaText(String name, @Nullable MessageElement earlier) {
    List<FieldElement> dropped = new ArrayList<>();
    List<String> reserved = new ArrayList<>();
    if (earlier != null) {
      dropped.addAll(earlier.getFields());
      earlier.getOneOfs().forEach(oneOf -> dropped.addAll(oneOf.getFields()));
      earlier.getReserveds().stream()
          .map(ReservedElement::toSchema)
          .map(String::strip)
          .forEach(reserved::add);
    }
    int last =
        Math.max(
            dropped.stream().mapToInt(FieldElement::getTag).max().orElse(0),
            NUMBER
                .matcher(String.join(" ", reserved))
                .results()
                .mapToInt(number -> Integer.parseInt(number.group()))
                .max()
                .orElse(0));
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < numbers.length; i++) {
      Column column = columns.get(i);
      FieldElement same =
          dropped.stream().filter(field -> holds(field, column)).findFirst().orElse(null);
      dropped.remove(same);
      numbers[i] = same == null ? ++last : same.getTag();
      lines.add("optional %s %s = %d;".formatted(typeOf(column.type()), column.name(), numbers[i]));
    }
    dropped.forEach(field -> reserved.add("reserved " + field.getTag() + ";"));
    lines.addAll(0, reserved);
    return "syntax = \"proto3\";\npackage millrace;\n\n%s%smessage %s {\n  %s\n}\n"
        .formatted(
            imports(Type.INTERVAL, "duration"),
            imports(Type.TIMESTAMP, "timestamp"),
            name,
            String.join("\n  ", lines));
  }

  private static boolean holds(FieldElement field, Column column) {
    return field.getName().equals(column.name())
        && field.getType().replaceFirst("^\\.", "").equals(typeOf(column.type()));
  }

  private String imports(Type type, String file) {
    boolean used = columns.stream().anyMatch(column -> column.type() == type);
    return used ? "import \"google/protobuf/" + file + ".proto\";\n" : "";
  }

  private static String typeOf(Type type) {
    return switch (type) {
      case BOOLEAN -> "bool";
      case INTEGER -> "int32";
      case LONG -> "int64";
      case FLOAT -> "double";
      case STRING -> "string";
      case BLOB -> "bytes";
      case TIMESTAMP -> "google.protobuf.Timestamp";
      case INTERVAL -> "google.protobuf.Duration";
    };
  }
}
