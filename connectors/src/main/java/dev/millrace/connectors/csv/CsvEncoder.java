package dev.millrace.connectors.csv;

import dev.millrace.connectors.field.ValueText;
import dev.millrace.model.Column;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes lines of CSV, without their line breaks. NULL is empty, and text that could be taken for
 * NULL, or lose its spaces, is quoted.
 */
public final class CsvEncoder {
  /** What is NULL even in a STRING column of a file, unless it is quoted. */
  public static final Set<String> NULL_WORDS = Set.of("NULL", "null", "\\N");

  private static final String FORMULA_STARTS = "=+-@\uFF1D\uFF0B\uFF0D\uFF20";

  private final List<Column> columns;
  private final char delimiter;
  private final boolean forSpreadsheet;

  /** {@code forSpreadsheet} puts an apostrophe before text that would run as a formula. */
  public CsvEncoder(List<Column> columns, char delimiter, boolean forSpreadsheet) {
    this.columns = columns;
    this.delimiter = delimiter;
    this.forSpreadsheet = forSpreadsheet;
  }

  public String header() {
    return String.join(
        String.valueOf(delimiter), columns.stream().map(column -> text(column.name())).toList());
  }

  public String line(Row row) {
    List<@Nullable String> cells = new ArrayList<>(columns.size());
    for (int column = 0; column < columns.size(); column++) {
      cells.add(ValueText.of(row, column, columns.get(column).type()));
    }
    return line(cells);
  }

  /** Of values that are text already, one for each column. */
  public String line(List<? extends @Nullable String> cells) {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < cells.size(); column++) {
      if (column > 0) {
        line.append(delimiter);
      }
      String cell = cells.get(column);
      if (cell != null) {
        Type type = columns.get(column).type();
        boolean number = type == Type.INTEGER || type == Type.LONG || type == Type.FLOAT;
        line.append(number && isNumber(cell) ? cell : text(cell));
      }
    }
    return line.toString();
  }

  /** Whoever wrote to a topic may have put anything in a column of numbers. */
  private static boolean isNumber(String cell) {
    return cell.chars().allMatch(c -> "0123456789-.eE".indexOf(c) >= 0);
  }

  private String text(String cell) {
    String text = forSpreadsheet && isFormula(cell) ? "'" + cell : cell;
    // A spreadsheet may split at semicolons and tabs, whatever the file meant.
    String special = forSpreadsheet ? "\"\r\n,;\t" : "\"\r\n";
    boolean plain =
        !text.isEmpty()
            && !text.startsWith(" ")
            && !text.endsWith(" ")
            && !NULL_WORDS.contains(text)
            && text.chars().noneMatch(c -> c == delimiter || special.indexOf(c) >= 0);
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }

  private static boolean isFormula(String cell) {
    String start = cell.stripLeading();
    return cell.startsWith("\t")
        || cell.startsWith("\r")
        || (!start.isEmpty() && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0);
  }
}
