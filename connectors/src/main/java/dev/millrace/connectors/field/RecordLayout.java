package dev.millrace.connectors.field;

import dev.millrace.model.Schema;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Origin;
import dev.millrace.model.plan.RecordFormat;
import dev.millrace.model.text.JsonPath;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a decoder looks for in a record.
 *
 * @param timeColumn the TIMESTAMP COLUMN, or -1
 * @param timeFormat the TIMESTAMP FORMAT
 * @param origins one for each column, or none if all are found by name
 */
public record RecordLayout(
    Schema schema,
    List<Integer> usedColumns,
    int timeColumn,
    @Nullable String timeFormat,
    RecordFormat format,
    List<Origin> origins) {

  /** Of JSON whose columns are all found by name. */
  public RecordLayout(
      Schema schema, List<Integer> usedColumns, int timeColumn, @Nullable String timeFormat) {
    this(schema, usedColumns, timeColumn, timeFormat, RecordFormat.JSON, List.of());
  }

  public static RecordLayout of(Input input, List<Integer> usedColumns) {
    Input.Timing timing = input.timing();
    int timeColumn = timing.stamp() == Input.Stamp.COLUMN ? timing.column() : -1;
    return new RecordLayout(
        input.schema(), usedColumns, timeColumn, timing.format(), input.format(), input.origins());
  }

  /** With every column in use. */
  public static RecordLayout of(Input input) {
    return of(input, everyColumn(input.schema()));
  }

  /** Every column, by name, of records that have no timestamp. */
  public static RecordLayout of(Schema schema) {
    return new RecordLayout(schema, everyColumn(schema), -1, null);
  }

  public static List<Integer> everyColumn(Schema schema) {
    return IntStream.range(0, schema.size()).boxed().toList();
  }

  /** For JSON that has each column under its name, wherever the stream's records have it. */
  public RecordLayout byName() {
    return new RecordLayout(schema, usedColumns, timeColumn, timeFormat);
  }

  public RecordLayout in(RecordFormat other) {
    return new RecordLayout(schema, usedColumns, timeColumn, timeFormat, other, origins);
  }

  /** Whether the column's value is put in the row, rather than only checked. */
  public boolean fills(int column) {
    return column == timeColumn || usedColumns.contains(column);
  }

  public Origin origin(int column) {
    return origins.isEmpty() ? Origin.BY_NAME : origins.get(column);
  }

  /** The columns that come from one part of a record, in order. */
  public List<Integer> columnsOf(Origin.Part part) {
    return everyColumn(schema).stream().filter(column -> origin(column).part() == part).toList();
  }

  /** The column's PATH into the value, if it has one. */
  public @Nullable String valuePath(int column) {
    return origin(column).part() == Origin.Part.VALUE ? origin(column).path() : null;
  }

  /** Whether {@link #jsonPaths} has any that is not a column's name. */
  public boolean hasJsonPaths() {
    return everyColumn(schema).stream().anyMatch(column -> jsonPathText(column) != null);
  }

  /** Where the columns are in a tree of fields: at their PATHs, or else under their names. */
  public Map<Integer, JsonPath> jsonPaths(List<Integer> columns) {
    Map<Integer, JsonPath> paths = new TreeMap<>();
    for (int column : columns) {
      String path = jsonPathText(column);
      paths.put(
          column,
          path == null
              ? new JsonPath(List.of(new JsonPath.Step(schema.column(column).name(), -1)))
              : JsonPath.parse(path));
    }
    return paths;
  }

  private @Nullable String jsonPathText(int column) {
    return format == RecordFormat.XML || format == RecordFormat.CSV ? null : valuePath(column);
  }
}
