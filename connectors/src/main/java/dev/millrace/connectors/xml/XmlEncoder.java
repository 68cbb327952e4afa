package dev.millrace.connectors.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.UnwritableException;
import dev.millrace.connectors.field.ValueText;
import dev.millrace.model.Column;
import dev.millrace.model.Row;
import java.util.List;

/** Writes a row as an element with a child for each column that is not NULL. */
public final class XmlEncoder {
  private final String name;
  private final List<Column> columns;

  /** All the names must be XML's. */
  public XmlEncoder(String name, List<Column> columns) {
    this.name = name;
    this.columns = columns;
  }

  /** Throws {@link UnwritableException} for a character that XML 1.0 lacks. */
  public byte[] encode(Row row) {
    StringBuilder xml = new StringBuilder("<").append(name).append('>');
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      String text = ValueText.of(row, i, column.type());
      if (text != null) {
        xml.append('<').append(column.name()).append('>');
        text.chars().forEach(next -> append(xml, (char) next, column));
        xml.append("</").append(column.name()).append('>');
      }
    }
    return xml.append("</").append(name).append('>').toString().getBytes(UTF_8);
  }

  private static void append(StringBuilder xml, char next, Column column) {
    switch (next) {
      case '<' -> xml.append("&lt;");
      case '>' -> xml.append("&gt;");
      case '&' -> xml.append("&amp;");
      case '\r' -> xml.append("&#13;");
      default -> {
        if ((next < ' ' && next != '\t' && next != '\n') || next >= '\uFFFE') {
          throw new UnwritableException(
              "column %s has the character U+%04X, which XML cannot hold"
                  .formatted(column.name(), (int) next));
        }
        xml.append(next);
      }
    }
  }
}
