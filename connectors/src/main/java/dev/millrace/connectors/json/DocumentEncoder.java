package dev.millrace.connectors.json;

import dev.millrace.connectors.UnwritableException;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.text.JsonPath;
import dev.millrace.model.text.TimestampFormat;
import dev.millrace.model.text.Unit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes a row as the JSON that its input stream reads back as that row, PATHs and all. */
public final class DocumentEncoder {
  private static final int LONGEST_ARRAY = 10_000;

  private static final class Node {
    final Map<String, Node> members = new LinkedHashMap<>();
    final TreeMap<Integer, Node> elements = new TreeMap<>();
    int column = -1;
  }

  private final JsonBuffer buffer = new JsonBuffer();
  private final RecordLayout layout;
  private final Node root = new Node();
  private final @Nullable TimestampFormat pattern;

  /** Throws {@link UnwritableException} if no one document has all the layout's paths. */
  public DocumentEncoder(RecordLayout layout) {
    this.layout = layout;
    String format = layout.timeFormat();
    pattern = format == null || Unit.find(format) != null ? null : TimestampFormat.of(format);
    layout.jsonPaths(RecordLayout.everyColumn(layout.schema())).forEach(this::add);
  }

  public byte[] encode(Row row) {
    write(root, row);
    return buffer.take();
  }

  private void add(int column, JsonPath path) {
    Node node = root;
    boolean fits = true;
    for (JsonPath.Step step : path.steps()) {
      fits &= node.column < 0 && step.index() < LONGEST_ARRAY;
      fits &= (step.name() == null ? node.members : node.elements).isEmpty();
      node =
          step.name() == null
              ? node.elements.computeIfAbsent(step.index(), index -> new Node())
              : node.members.computeIfAbsent(step.name(), name -> new Node());
    }
    if (!fits || node.column >= 0 || !node.members.isEmpty() || !node.elements.isEmpty()) {
      throw new UnwritableException(
          "the PATH of column " + layout.schema().column(column).name() + " overlaps another's");
    }
    node.column = column;
  }

  private void write(Node node, Row row) {
    if (node.column >= 0) {
      writeValue(node.column, row);
    } else if (!node.elements.isEmpty()) {
      for (int index = 0; index <= node.elements.lastKey(); index++) {
        buffer.append(index == 0 ? '[' : ',');
        write(node.elements.getOrDefault(index, new Node()), row);
      }
      buffer.append(']');
    } else {
      buffer.append('{');
      boolean first = true;
      for (Map.Entry<String, Node> member : node.members.entrySet()) {
        if (!first) {
          buffer.append(',');
        }
        first = false;
        buffer.appendString(member.getKey());
        buffer.append(':');
        write(member.getValue(), row);
      }
      buffer.append('}');
    }
  }

  private void writeValue(int column, Row row) {
    Type type = layout.schema().column(column).type();
    if (pattern != null && column == layout.timeColumn()) {
      buffer.appendString(pattern.format(row.getLong(column)));
    } else {
      buffer.appendValue(row, column, type);
    }
  }
}
