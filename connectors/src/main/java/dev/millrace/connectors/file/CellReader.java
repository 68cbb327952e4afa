package dev.millrace.connectors.file;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.csv.Cells;
import dev.millrace.connectors.csv.CsvEncoder;
import dev.millrace.connectors.field.FieldText;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.field.ValueReader;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import java.io.IOException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the cells of one file as people spell them. A file has one decimal mark and one order of
 * day and month. The first value that can be read in only one way settles each, and a later value
 * that contradicts it is rejected.
 */
final class CellReader {
  /** Looks at a cell, and says whether it settled the question. */
  interface Witness {
    boolean settles(Type type, String text);
  }

  /** Shows a witness a row's cells and those of later rows. */
  interface LookAhead {
    void show(Cells current, Witness witness) throws IOException;
  }

  private final RecordLayout layout;
  private final Type[] types;
  private final ValueReader values;
  private final char delimiter;
  private final LookAhead lookAhead;
  private final Consumer<String> notes;
  private final @Nullable Set<String> nulls;
  private final NumericDates numericDates;
  private final Set<String> noted = new HashSet<>();
  private @Nullable Boolean decimalPoint;
  private @Nullable Boolean dayFirst;
  private boolean notesSpaces;

  CellReader(
      RecordLayout layout,
      FileOptions options,
      char delimiter,
      LookAhead lookAhead,
      Consumer<String> notes) {
    this.layout = layout;
    this.delimiter = delimiter;
    this.lookAhead = lookAhead;
    this.notes = notes;
    types = layout.schema().types().toArray(Type[]::new);
    values = new ValueReader(layout);
    nulls = options.nulls();
    decimalPoint = options.decimalPoint();
    dayFirst = options.dayFirst();
    notesSpaces = options.trimsSpaces() == null;
    numericDates = new NumericDates(layout, options, notes);
  }

  /** Throws {@link UnreadableException} if the cell does not fit the column. */
  void read(long line, Cells cells, int cell, Row row, int column) throws IOException {
    Type type = types[column];
    boolean number = type == Type.INTEGER || type == Type.LONG || type == Type.FLOAT;
    if (number
        && nulls == null
        && NumberSpelling.readPlain(cells, cell, mark(), type, row, column)) {
      return;
    }
    String text = type == Type.STRING ? cells.text(cell) : cells.text(cell).strip();
    if (isNull(text, type, cells.quoted(cell))) {
      if (nulls == null && !text.isEmpty()) {
        noteOnce(
            "NULL " + text,
            "line %d: %s is read as NULL, here and below; --null says what is"
                .formatted(line, text));
      }
    } else if (type == Type.STRING) {
      if (notesSpaces && !cells.quoted(cell) && (text.startsWith(" ") || text.endsWith(" "))) {
        notesSpaces = false;
        notes.accept(
            "line %d: %s, whose spaces are kept; --spaces trim removes them"
                .formatted(line, has(column, text)));
      }
      row.setObject(column, text);
    } else if (number) {
      values.read(number(line, cells, text, column), row, column);
    } else if (type == Type.TIMESTAMP && values.readsIsoTimes()) {
      readTime(line, cells, text, row, column);
    } else {
      Boolean truth = type == Type.BOOLEAN ? Words.truth(text) : null;
      values.read(new FieldText(true, truth == null ? text : truth.toString()), row, column);
    }
  }

  /** Gives a row whose cells have been read its time. */
  Row timed(Row row) {
    if (layout.timeColumn() >= 0) {
      if (row.isNull(layout.timeColumn())) {
        throw values.noTime("empty");
      }
      row.setTime(row.getLong(layout.timeColumn()));
    }
    return row;
  }

  private boolean isNull(String text, Type type, boolean quoted) {
    if (type == Type.STRING) {
      return !quoted && Objects.requireNonNullElse(nulls, CsvEncoder.NULL_WORDS).contains(text);
    }
    if (type == Type.BLOB) {
      return !quoted && (nulls == null ? text.equals("\\N") : nulls.contains(text));
    }
    return text.isEmpty() || (nulls == null ? Words.isNull(text) : nulls.contains(text));
  }

  /** The decimal mark, or 0 while it is open. */
  private char mark() {
    return decimalPoint == null ? 0 : decimalPoint ? '.' : ',';
  }

  private FieldText number(long line, Cells cells, String text, int column) throws IOException {
    if (decimalPoint == null && !settlesMark(Type.FLOAT, text) && NumberSpelling.ambiguous(text)) {
      settleMark(line, cells, text, column);
    }
    boolean point = decimalPoint == null || decimalPoint;
    String plain = NumberSpelling.plain(text, point);
    if (plain == null && NumberSpelling.plain(text, !point) != null) {
      throw new UnreadableException(
          "%s, but the decimal mark of this file is a %s; --decimal %s changes that"
              .formatted(has(column, text), point ? "point" : "comma", point ? "comma" : "point"));
    }
    return new FieldText(plain == null, plain == null ? text : plain);
  }

  private boolean settlesMark(Type type, String text) {
    if (type == Type.INTEGER || type == Type.LONG || type == Type.FLOAT) {
      boolean point = NumberSpelling.plain(text, true) != null;
      if (point != (NumberSpelling.plain(text, false) != null)) {
        decimalPoint = point;
      }
    }
    return decimalPoint != null;
  }

  private void settleMark(long line, Cells cells, String text, int column) throws IOException {
    // Where commas part the cells, a point is the decimal mark: that is the standard.
    if (delimiter == ',' && text.contains(".")) {
      decimalPoint = true;
      return;
    }
    lookAhead.show(cells, this::settlesMark);
    if (decimalPoint != null) {
      return;
    }
    if (delimiter != ',' && !(delimiter == '\t' && text.contains("."))) {
      throw new FileException(
          line,
          "%s, which is ambiguous: %s with --decimal point, or %s with --decimal comma"
              .formatted(
                  has(column, text),
                  NumberSpelling.plain(text, true),
                  NumberSpelling.plain(text, false)));
    }
    decimalPoint = true;
    notes.accept(
        "line %d: %s, read as %s; --decimal comma reads it as %s"
            .formatted(
                line,
                has(column, text),
                NumberSpelling.plain(text, true),
                NumberSpelling.plain(text, false)));
  }

  private void readTime(long line, Cells cells, String text, Row row, int column)
      throws IOException {
    DateSpelling date = DateSpelling.of(text);
    if (date == null) {
      if (!numericDates.read(line, text, row, column)) {
        values.read(new FieldText(true, text), row, column);
      }
      return;
    }
    if (dayFirst == null && !settlesOrder(Type.TIMESTAMP, text) && date.ambiguous()) {
      lookAhead.show(cells, this::settlesOrder);
      if (dayFirst == null) {
        throw new FileException(
            line,
            has(column, text)
                + ", which is ambiguous: say --date-order dmy if the day is first, or --date-order mdy if the month is");
      }
    }
    boolean day = dayFirst == null || dayFirst;
    Long micros = date.micros(day);
    if (micros == null) {
      throw new UnreadableException(
          date.micros(!day) == null
              ? has(column, text) + ", which is no date"
              : "%s, but the dates of this file have the %s first; --date-order %s changes that"
                  .formatted(has(column, text), day ? "day" : "month", day ? "mdy" : "dmy"));
    }
    if (date.shortYear()) {
      noteOnce(
          "year",
          "line %d: %s, whose last number is read as a year from 1969 to 2068; a TIMESTAMP FORMAT can say otherwise"
              .formatted(line, has(column, text)));
    }
    row.setLong(column, micros);
  }

  private boolean settlesOrder(Type type, String text) {
    DateSpelling date = type == Type.TIMESTAMP ? DateSpelling.of(text) : null;
    if (date != null && (date.micros(true) == null) != (date.micros(false) == null)) {
      dayFirst = date.micros(true) != null;
    }
    return dayFirst != null;
  }

  private String has(int column, String text) {
    return "column %s has %s"
        .formatted(layout.schema().column(column).name(), new FieldText(true, text).excerpt());
  }

  private void noteOnce(String subject, String note) {
    if (noted.add(subject)) {
      notes.accept(note);
    }
  }
}
