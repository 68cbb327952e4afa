package dev.millrace.connectors.file;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.csv.Cells;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file. It reads ahead only to settle how numbers or dates are spelled. */
final class CsvRows implements RowSource {
  private static final int MOST_AHEAD_BYTES = 8 << 20;
  private static final int MOST_AHEAD_RECORDS = 50_000;
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?totals?:?|sum:?");

  private final RecordLayout layout;
  private final @Nullable CsvColumns columns;
  private final CsvRecords records;
  private final CellReader reader;
  private final Consumer<String> notes;
  private final Deque<CsvRecords.Entry> ahead = new ArrayDeque<>();
  private final int width;
  private final int leastWidth;
  private final boolean quotesAll;
  private boolean totalIsData;
  private boolean notedRepeat;

  CsvRows(
      TextWindow text,
      FileFormat format,
      RecordLayout layout,
      FileOptions options,
      int limit,
      Consumer<String> notes)
      throws IOException {
    this.layout = layout;
    this.notes = notes;
    columns = CsvColumns.find(text, format, layout, options, notes);
    char delimiter = columns == null ? ',' : columns.header().delimiter();
    Cells header = columns == null ? null : columns.header().cells();
    width = header == null ? 0 : header.size();
    leastWidth = header == null ? 0 : header.filledSize();
    quotesAll = header != null && header.allQuoted();
    boolean padded = columns != null && columns.named() && columns.header().isPadded();
    records =
        new CsvRecords(
            text, delimiter, Objects.requireNonNullElse(options.trimsSpaces(), padded), limit);
    reader = new CellReader(layout, options, delimiter, this::lookAhead, notes);
  }

  @Override
  public @Nullable FileRecord next() throws IOException {
    while (columns != null) {
      CsvRecords.Entry record = ahead.isEmpty() ? records.next() : ahead.remove();
      if (record == null) {
        break;
      }
      Cells cells = record.cells();
      if (cells == null) {
        return new FileRecord(record.line(), record.bytes(), null, record.fault());
      }
      if (!columns.named() || !Arrays.equals(cells.bytes(), columns.header().cells().bytes())) {
        try {
          return new FileRecord(record.line(), cells.bytes(), row(record.line(), cells), null);
        } catch (UnreadableException e) {
          return new FileRecord(record.line(), cells.bytes(), null, e.getMessage());
        }
      }
      if (!notedRepeat) {
        notedRepeat = true;
        notes.accept(
            "line %d repeats the header; such lines are left out".formatted(record.line()));
      }
    }
    return null;
  }

  private Row row(long line, Cells cells) throws IOException {
    if (!fits(cells)) {
      throw new UnreadableException(
          "it has %d %s, but the %s has %d%s"
              .formatted(
                  cells.size(),
                  cells.size() == 1 ? "value" : "values",
                  Objects.requireNonNull(columns).named() ? "header" : "first row",
                  width,
                  cells.size() > width ? "; a value that holds the delimiter needs quotes" : ""));
    }
    if (isTotal(cells)) {
      throw new UnreadableException(
          "the last row is headed %s, so it is taken for a sum of the others"
              .formatted(cells.looseText(0)));
    }
    // Where every cell is quoted, "" is the only way that there is to write NULL.
    boolean emptyIsNull = quotesAll && cells.allQuoted();
    Row row = new Row(layout.schema().size());
    for (int column = 0; column < row.width(); column++) {
      int cell = cellOf(column, cells);
      if (cell >= 0 && !(cells.isEmpty(cell) && (emptyIsNull || !cells.quoted(cell)))) {
        reader.read(line, cells, cell, row, column);
      }
    }
    return reader.timed(row);
  }

  private boolean fits(Cells cells) {
    return cells.size() >= leastWidth && cells.filledSize() <= width;
  }

  private int cellOf(int column, Cells cells) {
    int cell = Objects.requireNonNull(columns).cell(column);
    return cell < cells.size() ? cell : -1;
  }

  static boolean isHeadedLikeTotal(Cells cells) {
    int first = cells.isEmpty(0) ? 0 : cells.bytes()[cells.start(0)] | 0x20;
    return (first == 't' || first == 'g' || first == 's')
        && TOTAL.matcher(cells.looseText(0)).matches();
  }

  /** Whether it is the last row, and the only one that is headed like a sum. */
  private boolean isTotal(Cells cells) throws IOException {
    if (totalIsData || !isHeadedLikeTotal(cells)) {
      return false;
    }
    totalIsData = !ahead.isEmpty() || readAhead() != null;
    return !totalIsData;
  }

  private CsvRecords.@Nullable Entry readAhead() throws IOException {
    CsvRecords.Entry record = records.next();
    if (record != null) {
      ahead.add(record);
    }
    return record;
  }

  /** Shows the cells of this row and of those to come, until one settles a question. */
  private void lookAhead(Cells current, CellReader.Witness witness) throws IOException {
    long bytes = 0;
    if (shows(current, witness)) {
      return;
    }
    for (CsvRecords.Entry record : ahead) {
      bytes += record.bytes() == null ? 0 : record.bytes().length;
      if (shows(record.cells(), witness)) {
        return;
      }
    }
    while (bytes < MOST_AHEAD_BYTES && ahead.size() < MOST_AHEAD_RECORDS) {
      CsvRecords.Entry record = readAhead();
      if (record == null || shows(record.cells(), witness)) {
        return;
      }
      bytes += record.bytes() == null ? 0 : record.bytes().length;
    }
  }

  private boolean shows(@Nullable Cells cells, CellReader.Witness witness) {
    for (int column = 0;
        cells != null && fits(cells) && column < layout.schema().size();
        column++) {
      int cell = cellOf(column, cells);
      Type type = layout.schema().column(column).type();
      if (cell >= 0 && witness.settles(type, cells.looseText(cell).strip())) {
        return true;
      }
    }
    return false;
  }
}
