package dev.millrace.connectors.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.UnwritableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.field.ValueText;
import dev.millrace.connectors.json.DocumentEncoder;
import dev.millrace.connectors.json.JsonDecoder;
import dev.millrace.connectors.json.KeyEncoder;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.model.Column;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Origin;
import dev.millrace.model.plan.RecordFormat;
import dev.millrace.model.text.TimestampFormat;
import dev.millrace.model.text.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes the records of an input topic from JSON lines, so that its stream reads them back as the
 * same rows. In a line, the columns that come from a key or a header are fields of their own names.
 */
public final class InputEncoder {
  private final RecordLayout layout;
  private final JsonDecoder lines;
  private final @Nullable RecordEncoder values;
  private final Function<Row, byte @Nullable []> keys;
  private final List<Integer> headerColumns;
  private final List<Integer> timeColumns;
  private final List<Integer> tombstoneColumns;

  /** Throws {@link UnwritableException} if no record can be made for this stream. */
  public InputEncoder(Input input, SchemaRegistry registry) {
    layout = RecordLayout.of(input);
    boolean verbatim = input.format() == RecordFormat.JSON && input.origins().isEmpty();
    lines = new JsonDecoder(verbatim ? RecordLayout.of(input, input.partitionedBy()) : layout);
    values = input.format() == RecordFormat.JSON ? null : valueEncoder(input, registry);
    keys = keyEncoder(input);
    headerColumns = layout.columnsOf(Origin.Part.HEADER);
    timeColumns = layout.columnsOf(Origin.Part.TIMESTAMP);
    tombstoneColumns = layout.columnsOf(Origin.Part.TOMBSTONE);
  }

  /**
   * The record. For a stream of JSON its value is the line, byte for byte.
   *
   * @throws UnreadableException if the line does not fit the stream
   * @throws UnwritableException if the format cannot hold one of its values
   */
  public Message encode(byte[] line) {
    Row row = lines.decode(line);
    Map<String, byte[]> headers = headerColumns.isEmpty() ? Map.of() : new LinkedHashMap<>();
    for (int column : headerColumns) {
      byte[] bytes = plain(row, column);
      if (bytes != null) {
        headers.put(Objects.requireNonNull(layout.origin(column).path()), bytes);
      }
    }
    long millis = -1;
    for (int column : timeColumns) {
      millis = row.isNull(column) ? millis : Math.max(0, Micros.toMillis(row.getLong(column)));
    }
    byte[] value = values == null ? line : values.encode(row);
    for (int column : tombstoneColumns) {
      value = !row.isNull(column) && row.getBoolean(column) ? null : value;
    }
    return new Message(keys.apply(row), value, headers, millis);
  }

  private RecordEncoder valueEncoder(Input input, SchemaRegistry registry) {
    List<Integer> columns = layout.columnsOf(Origin.Part.VALUE);
    List<Column> fields = new ArrayList<>();
    String format = layout.timeFormat();
    TimestampFormat pattern =
        format == null || Unit.find(format) != null ? null : TimestampFormat.of(format);
    int timeField = pattern == null ? -1 : columns.indexOf(layout.timeColumn());
    for (int index : columns) {
      Column column = layout.schema().column(index);
      if (input.format() != RecordFormat.CSV
          && (layout.valuePath(index) != null || !column.name().matches("[A-Za-z_]\\w*"))) {
        throw new UnwritableException(
            "column %s has a PATH, or a name that %s cannot write, so a record cannot be made from it; write to the topic %s with a Kafka client"
                .formatted(column.name(), input.format().word(), input.topic()));
      }
      fields.add(fields.size() == timeField ? new Column(column.name(), Type.STRING) : column);
    }
    RecordEncoder encoder =
        RecordEncoder.of(input.format(), input.name(), new Schema(fields), input.topic(), registry);
    return row -> {
      Row value = select(row, columns);
      if (pattern != null && timeField >= 0) {
        value.setObject(timeField, pattern.format(value.getLong(timeField)));
      }
      return encoder.encode(value);
    };
  }

  /** Of the columns FROM KEY if there are any, and else of those that it is PARTITIONED BY. */
  private Function<Row, byte @Nullable []> keyEncoder(Input input) {
    List<Integer> columns = layout.columnsOf(Origin.Part.KEY);
    if (columns.isEmpty()) {
      return input.partitionedBy().isEmpty()
          ? row -> null
          : new KeyEncoder(input.schema(), input.partitionedBy())::encode;
    }
    List<Integer> nested =
        columns.stream().filter(column -> layout.origin(column).path() != null).toList();
    if (nested.isEmpty()) {
      return row -> plain(row, columns.get(0));
    }
    Schema schema = new Schema(nested.stream().map(input.schema()::column).toList());
    List<Origin> paths =
        nested.stream()
            .map(column -> new Origin(Origin.Part.VALUE, layout.origin(column).path()))
            .toList();
    DocumentEncoder json =
        new DocumentEncoder(
            new RecordLayout(schema, List.of(), -1, null, RecordFormat.JSON, paths));
    return row -> json.encode(select(row, nested));
  }

  private byte @Nullable [] plain(Row row, int column) {
    Type type = layout.schema().column(column).type();
    String text = ValueText.of(row, column, type);
    return text == null ? null : type == Type.BLOB ? row.getBlob(column) : text.getBytes(UTF_8);
  }

  private static Row select(Row row, List<Integer> columns) {
    Row selected = new Row(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      selected.copy(i, row, columns.get(i));
    }
    return selected;
  }
}
