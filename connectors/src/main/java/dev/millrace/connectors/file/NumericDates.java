package dev.millrace.connectors.file;

import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Numbers in a TIMESTAMP column are milliseconds since 1970, unless something says otherwise. This
 * looks at the first of each column, for those that plainly count something else.
 */
final class NumericDates {
  private static final Pattern DAYS = Pattern.compile("\\d{1,6}([.,]\\d+)?");
  private static final Pattern SECONDS = Pattern.compile("[12]\\d{9}(\\.\\d+)?");
  private static final Pattern COMPACT = Pattern.compile("(19|20)\\d\\d[01]\\d[0-3]\\d(\\d{6})?");

  /** The day numbers that spreadsheets give to 1970, 1990 and 2060. */
  private static final int EPOCH_DAY = 25_569;

  private static final int EARLIEST_LIKELY_DAY = 32_874;
  private static final int LATEST_LIKELY_DAY = 58_441;
  private static final double MILLIS_PER_DAY = 86_400_000;

  private final RecordLayout layout;
  private final @Nullable Boolean serial;
  private final Consumer<String> notes;
  private final BitSet seen = new BitSet();

  NumericDates(RecordLayout layout, FileOptions options, Consumer<String> notes) {
    this.layout = layout;
    this.notes = notes;
    serial = options.serialDates();
  }

  /** Says whether it has read the text as a spreadsheet's day number. */
  boolean read(long line, String text, Row row, int column) throws FileException {
    if (serial == null && layout.timeFormat() == null && !seen.get(column)) {
      seen.set(column);
      check(line, text, layout.schema().column(column).name());
    }
    if (serial == null || !serial || !DAYS.matcher(text).matches()) {
      return false;
    }
    row.setLong(column, Math.round((days(text) - EPOCH_DAY) * MILLIS_PER_DAY) * Micros.PER_MILLI);
    return true;
  }

  private void check(long line, String text, String column) throws FileException {
    double days = DAYS.matcher(text).matches() ? days(text) : 0;
    // Round numbers are what people make up for a test.
    if (days >= EARLIEST_LIKELY_DAY && days < LATEST_LIKELY_DAY && days % 500 != 0) {
      throw new FileException(
          line,
          "column %s has %s, which is ambiguous: a spreadsheet's date with --numeric-dates spreadsheet, or milliseconds since 1970 with --numeric-dates epoch"
              .formatted(column, text));
    }
    String format = SECONDS.matcher(text).matches() ? "seconds" : null;
    if (COMPACT.matcher(text).matches()) {
      format = text.length() == 8 ? "yyyyMMdd" : "yyyyMMddHHmmss";
    }
    if (format != null) {
      notes.accept(
          "line %d: column %s has %s, read as milliseconds since 1970; it may need TIMESTAMP FORMAT = '%s'"
              .formatted(line, column, text, format));
    }
  }

  private static double days(String text) {
    return Double.parseDouble(text.replace(',', '.'));
  }
}
