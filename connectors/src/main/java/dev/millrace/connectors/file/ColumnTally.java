package dev.millrace.connectors.file;

import dev.millrace.model.Micros;
import dev.millrace.model.Type;
import dev.millrace.model.text.Intervals;
import dev.millrace.model.text.MalformedTextException;
import dev.millrace.model.text.Numbers;
import dev.millrace.model.text.Timestamps;
import dev.millrace.model.text.Unit;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Counts the ways in which the values of one column of a sample can be read. */
final class ColumnTally {
  /** Past this many misfits a reading is not tried again, which keeps text columns quick. */
  private static final int MOST_MISFITS = 20;

  /** A reading may fail for one value in this many: a row of units, a total, a typing error. */
  private static final int VALUES_PER_MISFIT = 100;

  /** A sample's numbers must be far from overflowing an INTEGER, since more rows will come. */
  private static final long GREATEST_SMALL = 1_000_000;

  private static final long YEAR_2001 = 978_307_200 * Micros.PER_SECOND;
  private static final long YEAR_2100 = 4_102_444_800L * Micros.PER_SECOND;
  private static final Pattern CODE = Pattern.compile("(0\\d|\\+\\d{7})\\d*|\\d{20,}");
  private static final Pattern WHOLE = Pattern.compile("[-+]?\\d{1,19}");
  private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*|\\w{3}, \\d.*");

  /** A way to read values. Those that come first are preferred. */
  enum Reading {
    TRUTH,
    POINT,
    COMMA,
    DAY_FIRST,
    MONTH_FIRST,
    DURATION
  }

  /** How far times are from being in order. */
  static final class Disorder {
    private long newest = Long.MIN_VALUE;
    long furthest;
    long rowsBehind;

    void add(long time) {
      if (time < newest) {
        rowsBehind++;
        furthest = Math.max(furthest, newest - time);
      }
      newest = Math.max(newest, time);
    }
  }

  /** What one reading has found. */
  static final class Findings {
    final Disorder disorder = new Disorder();
    long misfits;
    long firstMisfit;
    boolean fractions;
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
  }

  private final Map<Reading, Findings> findings = new EnumMap<>(Reading.class);
  private final boolean inCsv;
  private long values;
  private @Nullable String ambiguous;

  ColumnTally(boolean inCsv, FileOptions options) {
    this.inCsv = inCsv;
    for (Reading reading : Reading.values()) {
      findings.put(reading, new Findings());
    }
    keepOne(inCsv ? options.decimalPoint() : Boolean.TRUE, Reading.POINT, Reading.COMMA);
    keepOne(inCsv ? options.dayFirst() : Boolean.TRUE, Reading.DAY_FIRST, Reading.MONTH_FIRST);
  }

  /** Adds a value that is not NULL. {@code text} says that its format marks it as text. */
  void add(long line, String value, boolean text) {
    values++;
    findings.forEach(
        (reading, found) -> {
          if (found.misfits <= MOST_MISFITS && !fits(reading, found, value, text)) {
            found.firstMisfit = found.misfits++ == 0 ? line : found.firstMisfit;
          }
        });
  }

  long values() {
    return values;
  }

  /** The reading with the fewest misfits, or null if it is text. */
  @Nullable Reading reading() {
    Reading best = null;
    long fewest = Math.min(MOST_MISFITS, values / VALUES_PER_MISFIT) + 1;
    for (Map.Entry<Reading, Findings> entry : findings.entrySet()) {
      if (values > 0 && entry.getValue().misfits < fewest) {
        best = entry.getKey();
        fewest = entry.getValue().misfits;
      }
    }
    return best;
  }

  /** Those of {@link #reading}. */
  Findings findings() {
    Reading reading = reading();
    return findings.getOrDefault(reading, new Findings());
  }

  Type type() {
    Reading reading = reading();
    if (reading == null) {
      return Type.STRING;
    }
    Findings found = findings();
    boolean small = found.least >= -GREATEST_SMALL && found.greatest <= GREATEST_SMALL;
    return switch (reading) {
      case TRUTH -> Type.BOOLEAN;
      case POINT, COMMA -> found.fractions ? Type.FLOAT : small ? Type.INTEGER : Type.LONG;
      case DAY_FIRST, MONTH_FIRST -> Type.TIMESTAMP;
      case DURATION -> Type.INTERVAL;
    };
  }

  /** A date that can be read in two ways, if no other date says which. */
  @Nullable String ambiguousDate() {
    return reading() == Reading.DAY_FIRST && ties(Reading.DAY_FIRST, Reading.MONTH_FIRST)
        ? ambiguous
        : null;
  }

  /** The unit in which all its numbers are times of this century, if there is one. */
  @Nullable Unit epochUnit() {
    Findings found = findings();
    for (Unit unit :
        new Unit[] {Unit.SECOND, Unit.MILLISECOND, Unit.MICROSECOND, Unit.NANOSECOND}) {
      if ((reading() == Reading.POINT || reading() == Reading.COMMA)
          && found.least >= unit.floor(YEAR_2001)
          && found.greatest < unit.floor(YEAR_2100)) {
        return unit;
      }
    }
    return null;
  }

  /** A file has one decimal mark and one order of dates, so what one column shows settles all. */
  static void reconcile(List<ColumnTally> columns) {
    reconcile(columns, Reading.COMMA, Reading.POINT);
    reconcile(columns, Reading.DAY_FIRST, Reading.MONTH_FIRST);
    reconcile(columns, Reading.MONTH_FIRST, Reading.DAY_FIRST);
  }

  private static void reconcile(List<ColumnTally> columns, Reading shown, Reading rival) {
    if (columns.stream()
        .anyMatch(column -> column.reading() == shown && !column.ties(shown, rival))) {
      columns.stream()
          .filter(column -> column.ties(shown, rival))
          .forEach(column -> column.findings.remove(rival));
    }
  }

  private boolean ties(Reading one, Reading other) {
    Findings first = findings.get(one);
    Findings second = findings.get(other);
    return first != null && second != null && first.misfits == second.misfits;
  }

  private void keepOne(@Nullable Boolean first, Reading one, Reading other) {
    if (first != null) {
      findings.remove(first ? other : one);
    }
  }

  private boolean fits(Reading reading, Findings found, String value, boolean text) {
    try {
      return switch (reading) {
        case TRUTH ->
            inCsv
                ? value.length() > 1 && Words.truth(value) != null
                : !text && (value.equals("true") || value.equals("false"));
        case POINT, COMMA -> !text && addNumber(found, value, reading == Reading.POINT);
        case DAY_FIRST, MONTH_FIRST -> addTime(found, value, reading == Reading.DAY_FIRST);
        case DURATION -> value.matches("-?P.*\\d.*") && Intervals.parse(value) != Long.MIN_VALUE;
      };
    } catch (MalformedTextException e) {
      return false;
    }
  }

  /** Postal codes, telephone numbers and long ids are text: as numbers they would lose digits. */
  private boolean addNumber(Findings found, String value, boolean point) {
    String plain = CODE.matcher(value).matches() ? null : NumberSpelling.plain(value, point);
    if (plain == null) {
      return false;
    }
    boolean whole = WHOLE.matcher(plain).matches();
    long floor = whole ? Numbers.parseLong(plain) : (long) Math.floor(Numbers.parseDouble(plain));
    found.fractions |= !whole;
    found.least = Math.min(found.least, floor);
    found.greatest = Math.max(found.greatest, floor);
    found.disorder.add(floor);
    return true;
  }

  private boolean addTime(Findings found, String value, boolean dayFirst) {
    DateSpelling date = inCsv ? DateSpelling.of(value) : null;
    Long time = date == null ? null : date.micros(dayFirst);
    if (date == null && ISO_DATE.matcher(value).matches()) {
      time = Timestamps.parse(value);
    }
    if (time == null) {
      return false;
    }
    if (ambiguous == null && date != null && date.ambiguous()) {
      ambiguous = value;
    }
    found.disorder.add(time);
    return true;
  }
}
