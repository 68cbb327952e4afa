package dev.millrace.connectors.csv;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.field.FieldText;
import dev.millrace.connectors.field.Fields;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a record of a topic that is one row of CSV. It has no header, so values go by position. */
public final class CsvFields implements Fields {
  private final CsvScanner scanner = new CsvScanner(',', false);
  private final List<Integer> columns;
  private final List<Type> types;

  public CsvFields(RecordLayout layout) {
    columns = layout.columnsOf(Origin.Part.VALUE);
    types = layout.schema().types();
  }

  @Override
  public void find(byte[] bytes, @Nullable Object[] found) {
    int end = scanner.scan(bytes, 0, bytes.length, true, true);
    if (end < 0) {
      throw new UnreadableException("not CSV: " + CsvScanner.BAD_QUOTE_REASON);
    }
    for (int i = end; i < bytes.length; i++) {
      if (bytes[i] != '\r' && bytes[i] != '\n') {
        throw new UnreadableException("not CSV: a second row follows, and a record holds only one");
      }
    }
    Cells cells = scanner.cells(bytes);
    if (cells.size() != columns.size()) {
      throw new UnreadableException(
          "the stream takes %d values of CSV, and the record has %d"
              .formatted(columns.size(), cells.size()));
    }
    for (int cell = 0; cell < cells.size(); cell++) {
      int column = columns.get(cell);
      boolean canBeEmpty = types.get(column) == Type.STRING || types.get(column) == Type.BLOB;
      boolean isNull = cells.isEmpty(cell) && !(canBeEmpty && cells.quoted(cell));
      found[column] = isNull ? FieldText.NULL : cells.text(cell);
    }
  }
}
