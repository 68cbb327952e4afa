package dev.millrace.api.query;

import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.model.diagnostic.Span;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Spells names and values so that CCL reads them back as they were given. */
final class Ccl {
  private static final Pattern WORD = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  /** The keywords that cannot stand everywhere that a name can. */
  private static final Set<String> KEYWORDS =
      Set.of(
          """
          AGGREGATE ALL AND AS ATTACH BETWEEN BY CASE CREATE CROSS DATABASE DELETE DISTINCT ELSE END
          EVERY EXECUTE EXISTS FALSE FIRST FOR FROM FULL GROUP HAVING IF IN INNER INSERT INTERVAL INTO
          IS JOIN KEEP LAST LEFT LIKE LIMIT MATCHING MOD NOT NULL OFFSET ON ONCE OR ORDER OTHERWISE
          OUTER OUTPUT OVER PARTITION PATTERN PER PROPERTIES REGEXP_LIKE RETURN RIGHT ROW ROWS SCHEMA
          SELECT SET TABLE THEN TRUE UNGROUPED UNION UNTIL UPDATE VALUES WHEN WHERE WINDOW WITHIN XOR"""
              .split("\\s+"));

  private static final List<Map.Entry<String, Duration>> UNITS =
      List.of(
          Map.entry("DAY", Duration.ofDays(1)),
          Map.entry("HOUR", Duration.ofHours(1)),
          Map.entry("MINUTE", Duration.ofMinutes(1)),
          Map.entry("SECOND", Duration.ofSeconds(1)),
          Map.entry("MILLISECOND", Duration.ofMillis(1)),
          Map.entry("MICROSECOND", Duration.ofNanos(1_000)));

  private Ccl() {}

  static String name(String name) {
    if (name.isEmpty() || name.indexOf('\n') >= 0 || name.indexOf('\r') >= 0) {
      throw new IllegalArgumentException("a name cannot be empty or hold a line break");
    }
    return WORD.matcher(name).matches() && !KEYWORDS.contains(name.toUpperCase(Locale.ROOT))
        ? name
        : "`" + name.replace("`", "``") + "`";
  }

  /** A function or property, which is written bare. */
  static String word(String word) {
    if (!WORD.matcher(word).matches()) {
      throw new IllegalArgumentException("'" + word + "' must be letters, digits and _ only");
    }
    return word;
  }

  /** Line breaks are spelled out, since a program's own are normalised and indented. */
  static String string(String text) {
    String quoted = "'" + text.replace("'", "''") + "'";
    String spelled = quoted.replace("\r", "' || CHR(13) || '").replace("\n", "' || CHR(10) || '");
    return spelled.equals(quoted) ? quoted : "(" + spelled + ")";
  }

  static String interval(Duration length) {
    if (length.isZero()) {
      return "0 SECONDS";
    }
    for (Map.Entry<String, Duration> unit : UNITS) {
      long count = length.dividedBy(unit.getValue());
      if (unit.getValue().multipliedBy(count).equals(length)) {
        return count + " " + unit.getKey() + (Math.abs(count) == 1 ? "" : "S");
      }
    }
    throw new IllegalArgumentException(length + " is not a whole number of microseconds");
  }

  static String rows(long count) {
    return count + (count == 1 ? " ROW" : " ROWS");
  }

  static String literal(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    } else if (value instanceof Boolean truth) {
      return truth ? "TRUE" : "FALSE";
    } else if (value instanceof Number number) {
      return number(number);
    } else if (value instanceof CharSequence || value instanceof Character) {
      return string(value.toString());
    } else if (value instanceof Enum<?> constant) {
      return string(constant.name());
    } else if (value instanceof Instant time) {
      return "TIMESTAMP '" + time.truncatedTo(ChronoUnit.MICROS) + "'";
    } else if (value instanceof Duration length) {
      return interval(length);
    }
    throw new IllegalArgumentException(
        "CCL has no literal for a %s; give a Boolean, Number, String, enum, Instant or Duration"
            .formatted(value.getClass().getSimpleName()));
  }

  private static String number(Number number) {
    if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
      return number.toString();
    } else if (number instanceof Long || number instanceof BigInteger) {
      long whole = new BigInteger(number.toString()).longValueExact();
      return whole == Long.MIN_VALUE ? "(" + (whole + 1) + "L - 1)" : whole + "L";
    } else if (!Double.isFinite(number.doubleValue())) {
      throw new IllegalArgumentException("CCL has no literal for " + number);
    }
    // By its text, so that 0.1f stays 0.1.
    return Double.toString(Double.parseDouble(number.toString()));
  }

  /** A mistake that no CCL could express, reported as the planner reports its own. */
  static RefusedException refusal(String code, String call, String problem, String help) {
    Span span = new Span("query", 1, 1, call.codePointCount(0, call.length()), call);
    return new RefusedException(List.of(Diagnostic.error(code, span, problem, help)));
  }
}
