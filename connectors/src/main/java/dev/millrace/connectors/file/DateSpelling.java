package dev.millrace.connectors.file;

import dev.millrace.model.text.MalformedTextException;
import dev.millrace.model.text.Timestamps;
import java.time.Month;
import java.time.Year;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date that is not in ISO 8601: 31/01/2024, 1/31/24 3:05 PM, 31.01.2024, 31 Jan 2024.
 *
 * @param eitherOrder whether {@code day} and {@code month} may be the other way round
 * @param time what follows the date, as {@link Timestamps} reads it
 */
record DateSpelling(
    int year, int month, int day, boolean eitherOrder, boolean shortYear, String time) {
  private static final int LONGEST = 100;
  private static final int FIRST_SHORT_YEAR = 1969;
  private static final String YEAR = "(?<year>\\d{4}|\\d\\d)";
  private static final String TIME =
      "(?:(?:,? +| at |[T:])(?<hour>\\d\\d?)(?<rest>:\\d\\d(?::\\d\\d(?:[.,]\\d+)?)?)"
          + "[ \\u00A0\\u202F]?(?<half>[AP]M\\b)?(?<zone>.*))?";
  private static final Pattern[] SPELLINGS = {
    spelling("(?<day>\\d\\d?)(?<mark>[-/.])(?<month>\\d\\d?)\\k<mark>" + YEAR),
    spelling("(?<year>\\d{4})(?<mark>[-/.])(?<month>\\d\\d?)\\k<mark>(?<day>\\d\\d?)"),
    spelling("(?<day>\\d\\d?)\\.?[- /](?<month>[A-Z]{3,9})\\.?,?[- /]" + YEAR),
    spelling("(?<month>[A-Z]{3,9})\\.? (?<day>\\d\\d?)(?:st|nd|rd|th)?,? " + YEAR)
  };

  private static Pattern spelling(String date) {
    return Pattern.compile(date + TIME, Pattern.CASE_INSENSITIVE);
  }

  /** Null for ISO 8601, and for what is no date at all. */
  static @Nullable DateSpelling of(String text) {
    boolean iso = text.length() > 7 && text.charAt(4) == '-' && text.charAt(7) == '-';
    if (text.length() > LONGEST || (iso && !text.endsWith("M") && !text.endsWith("m"))) {
      return null;
    }
    for (Pattern spelling : SPELLINGS) {
      Matcher parts = spelling.matcher(text);
      if (parts.matches()) {
        int year = Integer.parseInt(parts.group("year"));
        boolean shortYear = parts.group("year").length() == 2;
        return new DateSpelling(
            shortYear ? FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100) : year,
            monthOf(parts.group("month")),
            Integer.parseInt(parts.group("day")),
            // Nobody who writes points puts the month first.
            spelling == SPELLINGS[0] && !parts.group("mark").equals("."),
            shortYear,
            timeOf(parts));
      }
    }
    return null;
  }

  /** Null if there is no such date. The order matters only where it is open. */
  @Nullable Long micros(boolean dayFirst) {
    int itsMonth = eitherOrder && !dayFirst ? day : month;
    int itsDay = eitherOrder && !dayFirst ? month : day;
    if (itsMonth < 1 || itsMonth > 12 || itsDay > Month.of(itsMonth).length(Year.isLeap(year))) {
      return null;
    }
    try {
      return Timestamps.parse(year + "-" + itsMonth + "-" + itsDay + time);
    } catch (MalformedTextException e) {
      return null;
    }
  }

  /** Whether it is two different dates. */
  boolean ambiguous() {
    return eitherOrder && day != month && micros(true) != null && micros(false) != null;
  }

  private static int monthOf(String text) {
    if (Character.isDigit(text.charAt(0))) {
      return Integer.parseInt(text);
    }
    for (Month month : Month.values()) {
      if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
        return month.getValue();
      }
    }
    return 0;
  }

  private static String timeOf(Matcher parts) {
    if (parts.group("hour") == null) {
      return "";
    }
    int hour = Integer.parseInt(parts.group("hour"));
    String half = parts.group("half");
    if (half != null) {
      // There is no 13 PM, and no hour 99 either.
      hour = hour > 12 ? 99 : hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
    }
    return " " + hour + parts.group("rest") + parts.group("zone");
  }
}
