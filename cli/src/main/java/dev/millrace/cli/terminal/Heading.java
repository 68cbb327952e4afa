package dev.millrace.cli.terminal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.millrace.model.Column;
import dev.millrace.model.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What some rows are.
 *
 * @param stream null for rows that have no timestamp, such as a snapshot's
 */
public record Heading(@Nullable String stream, List<Column> columns) {
  /** Not {@code time}, which many streams have a column of their own for. */
  private static final Column TIME = new Column("row_time", Type.TIMESTAMP);

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  /** The columns of a table or of CSV. */
  List<Column> shown() {
    List<Column> shown = new ArrayList<>(columns);
    if (stream != null) {
      shown.add(0, TIME);
    }
    return shown;
  }

  /** The values of a row under the {@link #shown} columns, spelled as in its JSON. */
  List<@Nullable String> cells(byte[] json) {
    Map<String, @Nullable String> outer = new HashMap<>();
    Map<String, @Nullable String> inner = new HashMap<>();
    try (JsonParser parser = JSON.createParser(json)) {
      parser.nextToken();
      readFields(parser, outer, inner);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    List<@Nullable String> cells = new ArrayList<>();
    if (stream != null) {
      cells.add(outer.get("time"));
    }
    for (Column column : columns) {
      cells.add((stream == null ? outer : inner).get(column.name()));
    }
    return cells;
  }

  private static void readFields(
      JsonParser parser,
      Map<String, @Nullable String> fields,
      @Nullable Map<String, @Nullable String> nested)
      throws IOException {
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      JsonToken value = parser.nextToken();
      if (value == JsonToken.START_OBJECT && nested != null) {
        readFields(parser, nested, null);
      } else {
        fields.put(name, value == JsonToken.VALUE_NULL ? null : parser.getText());
        parser.skipChildren();
      }
    }
  }
}
