package dev.millrace.connectors.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.FieldText;
import dev.millrace.connectors.field.TreeReader;
import dev.millrace.connectors.registry.WriterSchema;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * Reads Avro with its writer's schema. Avro's own datum readers allocate whatever a length claims
 * and load the classes that a schema names, so this walks the schema itself.
 */
public final class AvroReader implements TreeReader {
  private static final int DEEPEST = 200;
  private static final int LONGEST_DECIMAL = 256;

  /** Values such as null take no bytes, so a record's length alone does not bound their count. */
  private static final int SPARE_VALUES = 100_000;

  private final Schema schema;
  private BinaryDecoder in = DecoderFactory.get().binaryDecoder(new byte[0], null);
  private long valuesLeft;

  /** Throws {@link UnreadableException} if the schema is not Avro's. */
  public AvroReader(WriterSchema writer) {
    try {
      Schema.Parser parser =
          new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
      writer.references().forEach(reference -> parser.parse(reference.text()));
      schema = parser.parse(writer.text());
    } catch (RuntimeException e) {
      throw new UnreadableException("its schema is not Avro: %.300s".formatted(e.getMessage()));
    }
  }

  @Override
  public Object read(byte[] bytes, int offset) {
    in = DecoderFactory.get().binaryDecoder(bytes, offset, bytes.length - offset, in);
    valuesLeft = 2L * bytes.length + SPARE_VALUES;
    try {
      Object tree = value(schema, 0);
      if (!in.isEnd()) {
        throw malformed("bytes follow its last field");
      }
      return tree;
    } catch (EOFException e) {
      throw malformed("it ends within a field");
    } catch (CharacterCodingException e) {
      throw malformed("a string is not UTF-8");
    } catch (DateTimeException | ArithmeticException e) {
      throw malformed("a time is out of range");
    } catch (IOException | AvroRuntimeException | UnsupportedOperationException e) {
      throw malformed(String.valueOf(e.getMessage()));
    }
  }

  private Object value(Schema type, int depth) throws IOException {
    if (depth > DEEPEST || --valuesLeft < 0) {
      throw malformed("it is nested over " + DEEPEST + " deep, or has more values than bytes");
    }
    return switch (type.getType()) {
      case NULL -> FieldText.NULL;
      case BOOLEAN -> in.readBoolean();
      case INT -> whole(type, in.readInt());
      case LONG -> whole(type, in.readLong());
      // By its digits, so that 0.1 stays 0.1.
      case FLOAT -> Double.valueOf(Float.toString(in.readFloat()));
      case DOUBLE -> in.readDouble();
      case STRING -> string();
      case BYTES -> binary(type, bytes(in.readLong()));
      case FIXED -> binary(type, bytes(type.getFixedSize()));
      case ENUM -> choose(type.getEnumSymbols());
      case UNION -> value(choose(type.getTypes()), depth);
      case RECORD -> fields(type, depth + 1);
      case ARRAY -> elements(type.getElementType(), depth + 1);
      case MAP -> entries(type.getValueType(), depth + 1);
    };
  }

  private Map<String, Object> fields(Schema record, int depth) throws IOException {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (Schema.Field field : record.getFields()) {
      fields.put(field.name(), value(field.schema(), depth));
    }
    return fields;
  }

  private List<Object> elements(Schema type, int depth) throws IOException {
    List<Object> elements = new ArrayList<>();
    for (long block = in.readArrayStart(); block > 0; block = in.arrayNext()) {
      for (long i = 0; i < block; i++) {
        elements.add(value(type, depth));
      }
    }
    return elements;
  }

  private Map<String, Object> entries(Schema type, int depth) throws IOException {
    Map<String, Object> entries = new LinkedHashMap<>();
    for (long block = in.readMapStart(); block > 0; block = in.mapNext()) {
      for (long i = 0; i < block; i++) {
        entries.put(string(), value(type, depth));
      }
    }
    return entries;
  }

  private <T> T choose(List<T> choices) throws IOException {
    int index = in.readInt();
    if (index < 0 || index >= choices.size()) {
      throw malformed("a union or an enum has no choice " + index);
    }
    return choices.get(index);
  }

  private String string() throws IOException {
    byte[] bytes = bytes(in.readLong());
    String text = new String(bytes, UTF_8);
    return text.indexOf('\uFFFD') < 0
        ? text
        : UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
  }

  private byte[] bytes(long length) throws IOException {
    if (length < 0 || length > in.inputStream().available()) {
      throw new EOFException();
    }
    byte[] bytes = new byte[(int) length];
    in.readFixed(bytes);
    return bytes;
  }

  /** Debezium marks its times with a name of Kafka Connect's, not with a logical type. */
  private static Object whole(Schema type, long value) {
    if (!type.hasProps()) {
      return value;
    }
    String mark =
        Objects.requireNonNullElse(type.getProp("logicalType"), "" + type.getProp("connect.name"));
    return switch (mark) {
      case "date", "io.debezium.time.Date" -> Instant.EPOCH.plus(value, ChronoUnit.DAYS);
      case "timestamp-millis", "local-timestamp-millis", "io.debezium.time.Timestamp" ->
          Instant.ofEpochMilli(value);
      case "timestamp-micros", "local-timestamp-micros", "io.debezium.time.MicroTimestamp" ->
          Instant.EPOCH.plus(value, ChronoUnit.MICROS);
      case "timestamp-nanos", "local-timestamp-nanos", "io.debezium.time.NanoTimestamp" ->
          Instant.EPOCH.plusNanos(value);
      case "time-millis" -> Duration.ofMillis(value);
      case "time-micros" -> Duration.of(value, ChronoUnit.MICROS);
      default -> value;
    };
  }

  private static Object binary(Schema type, byte[] bytes) {
    if (!(type.getLogicalType() instanceof LogicalTypes.Decimal decimal)) {
      return bytes;
    }
    if (bytes.length == 0 || bytes.length > LONGEST_DECIMAL) {
      throw malformed("a decimal has " + bytes.length + " bytes");
    }
    return new FieldText(
        false, new BigDecimal(new BigInteger(bytes), decimal.getScale()).toString());
  }

  private static UnreadableException malformed(String why) {
    return new UnreadableException("not Avro of the schema that it names: " + why);
  }
}
