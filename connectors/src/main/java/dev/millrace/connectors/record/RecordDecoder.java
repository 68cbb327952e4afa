package dev.millrace.connectors.record;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.csv.CsvFields;
import dev.millrace.connectors.field.Fields;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.field.Trees;
import dev.millrace.connectors.field.ValueReader;
import dev.millrace.connectors.json.JsonDecoder;
import dev.millrace.connectors.json.JsonFields;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.connectors.xml.XmlFields;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Origin;
import dev.millrace.model.plan.RecordFormat;
import dev.millrace.model.text.JsonPath;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the records of one stream, in its format and from all the parts that its columns name. */
public final class RecordDecoder {
  private final RecordLayout layout;
  private final ValueReader values;
  private final Fields valueFields;
  private final Fields keyFields;
  private final List<Integer> headerColumns;
  private final List<Integer> timeColumns;
  private final List<Integer> tombstoneColumns;
  private final boolean onlyValue;

  /** For JSON whose columns are all in the value, which is the path that has to be fastest. */
  private final @Nullable JsonDecoder plainJson;

  public RecordDecoder(RecordLayout layout, SchemaRegistry registry) {
    this.layout = layout;
    values = new ValueReader(layout);
    FramedTrees trees = new FramedTrees(registry);
    valueFields = valueFields(layout, trees);
    keyFields = new KeyFields(layout, trees);
    headerColumns = layout.columnsOf(Origin.Part.HEADER);
    timeColumns = layout.columnsOf(Origin.Part.TIMESTAMP);
    tombstoneColumns = layout.columnsOf(Origin.Part.TOMBSTONE);
    onlyValue = layout.columnsOf(Origin.Part.VALUE).size() == layout.schema().size();
    plainJson = onlyValue && layout.format() == RecordFormat.JSON ? new JsonDecoder(layout) : null;
  }

  /** Whether a record's value is all that it reads. */
  public boolean readsOnlyValue() {
    return onlyValue;
  }

  /** Whether a record with no value is a row. */
  public boolean takesTombstones() {
    return !tombstoneColumns.isEmpty();
  }

  /** Reads a record that is only a value. */
  public Row decode(byte[] value) {
    return plainJson != null ? plainJson.decode(value) : decode(Message.of(value));
  }

  /**
   * The row, with its time set if the stream has a TIMESTAMP COLUMN.
   *
   * @throws UnreadableException if the record is not in the format, or a value does not fit
   */
  public Row decode(Message record) {
    @Nullable Object[] found = new Object[layout.schema().size()];
    int timeColumn = layout.timeColumn();
    if (record.value() != null) {
      valueFields.find(record.value(), found);
    } else if (timeColumn >= 0 && layout.origin(timeColumn).part() == Origin.Part.VALUE) {
      throw new UnreadableException(
          "a tombstone has no value to hold the TIMESTAMP COLUMN; take that column FROM TIMESTAMP");
    }
    if (record.key() != null) {
      keyFields.find(record.key(), found);
    }
    for (int column : headerColumns) {
      found[column] = header(record, column);
    }
    for (int column : timeColumns) {
      found[column] = record.millis() < 0 ? null : Instant.ofEpochMilli(record.millis());
    }
    for (int column : tombstoneColumns) {
      found[column] = record.value() == null;
    }
    Row row = values.row(found);
    if (timeColumn >= 0) {
      row.setTime(row.getLong(timeColumn));
    }
    return row;
  }

  private @Nullable Object header(Message record, int column) {
    String name = Objects.requireNonNull(layout.origin(column).path());
    byte[] bytes = record.headers().get(name);
    try {
      return bytes == null ? null : KeyFields.plain(bytes, layout.schema().column(column).type());
    } catch (UnreadableException e) {
      throw new UnreadableException("the header " + name + ": " + e.getMessage());
    }
  }

  private static Fields valueFields(RecordLayout layout, FramedTrees trees) {
    Map<Integer, JsonPath> paths = layout.jsonPaths(layout.columnsOf(Origin.Part.VALUE));
    if (paths.isEmpty()) {
      return (bytes, found) -> {};
    }
    return switch (layout.format()) {
      case JSON -> new JsonFields(paths);
      case CSV -> new CsvFields(layout);
      case XML -> new XmlFields(layout);
      case AVRO, PROTOBUF ->
          (bytes, found) -> {
            Object tree = trees.read(bytes);
            if (!(tree instanceof Map) && !layout.hasJsonPaths()) {
              throw new UnreadableException(
                  "its schema has no fields; a column with PATH '$' takes the whole value");
            }
            paths.forEach((column, path) -> found[column] = Trees.find(tree, path));
          };
    };
  }
}
