package dev.millrace.planner.bind;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.text.Intervals;
import dev.millrace.model.text.Values;
import dev.millrace.model.text.Zones;
import dev.millrace.model.window.Schedule;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.function.Functions;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The counts, intervals and times that a clause must know when it is compiled. */
public final class Constants {
  private static final Pattern TIME_OF_DAY =
      Pattern.compile(
          "\\s*+(?:([A-Za-z]{3,9})\\s++)?([01]?\\d|2[0-3]):([0-5]\\d)(?::([0-5]\\d))?(?:\\s*+([^\\s\\d:]\\S*+))?\\s*+");

  private final Problems problems;
  private final Binder binder;
  private final String place;

  /** For one place, such as "the size of a window". */
  public Constants(Globals globals, String place) {
    this.problems = globals.problems();
    this.binder = new Binder(globals, place);
    this.place = place;
  }

  /** A whole number from {@code least} to {@code most}. */
  public long count(Term term, long least, long most) {
    Expression value = binder.bind(term);
    if (value.type() != Type.INTEGER && value.type() != Type.LONG) {
      throw problems.reject(
          "type-mismatch",
          term.span(),
          place + " is a whole number, not " + typeOf(value),
          "write one such as 10");
    }
    long count = folded(term, value);
    if (count < least || count > most) {
      throw outOfRange(term, count < least ? "at least " + least : "at most " + most);
    }
    return count;
  }

  /** A positive interval, in microseconds. */
  public long span(Term term) {
    long micros = interval(term, binder.bind(term));
    if (micros <= 0) {
      throw outOfRange(term, "longer than 0");
    }
    return micros;
  }

  /** An interval of 0 or more, in microseconds. It may be a bare 0, or in quotes. */
  public long delay(Term term) {
    Expression value = binder.bind(term);
    if (value.equals(Expression.Constant.of(Type.INTEGER, 0))) {
      return 0;
    }
    long micros =
        value.type() == Type.STRING
            ? problems.parsed(term.span(), () -> Intervals.parse(text(term)))
            : interval(term, value);
    if (micros < 0) {
      throw outOfRange(term, "0 or longer");
    }
    return micros;
  }

  /** Multiples of a period, moved by an interval or made to pass through a timestamp. */
  public Schedule.Every every(Term period, @Nullable Term offset) {
    if (offset == null) {
      return new Schedule.Every(span(period), 0);
    }
    Expression shift = binder.bind(offset);
    return new Schedule.Every(
        span(period),
        shift.type() == Type.TIMESTAMP ? folded(offset, shift) : interval(offset, shift));
  }

  /** Times of the day or of the week. */
  public Schedule.At times(List<Term> terms) {
    return new Schedule.At(problems.each(terms, this::timeOfDay));
  }

  /** A number above 0, whole or not. */
  public double positive(Term term) {
    Expression value = binder.bind(term);
    boolean numeric = List.of(Type.INTEGER, Type.LONG, Type.FLOAT).contains(value.type());
    BigDecimal number = numeric ? Literals.fold(value) : null;
    if (number == null || number.signum() <= 0) {
      throw problems.reject(
          "bad-value", term.span(), place + " is a number above 0", "write one such as 100 or 0.5");
    }
    return number.doubleValue();
  }

  public String text(Term term) {
    Expression value = binder.bind(term);
    String text = textOf(value);
    if (text == null) {
      throw problems.reject(
          "type-mismatch",
          term.span(),
          place + " is text that is known when the program is compiled",
          "write a string in quotes, or a STRING parameter");
    }
    return text;
  }

  public boolean truth(Term term) {
    Expression value = binder.bind(term);
    if (value.type() == Type.STRING) {
      return problems.parsed(term.span(), () -> Values.parseBoolean(text(term)));
    }
    if (!value.equals(Expression.Constant.TRUE) && !value.equals(Expression.Constant.FALSE)) {
      throw problems.reject(
          "type-mismatch", term.span(), place + " is TRUE or FALSE", "write one of those");
    }
    return value.equals(Expression.Constant.TRUE);
  }

  private static @Nullable String textOf(Expression value) {
    if (value instanceof Expression.Call call && call.function() == Builtin.CONCAT) {
      List<@Nullable String> parts = call.arguments().stream().map(Constants::textOf).toList();
      return parts.stream().allMatch(Objects::nonNull) ? String.join("", parts) : null;
    }
    return value instanceof Expression.Constant constant && value.type() == Type.STRING
        ? constant.text()
        : null;
  }

  private Schedule.TimeOfDay timeOfDay(Term term) {
    String text = text(term);
    Matcher time = TIME_OF_DAY.matcher(text);
    boolean matches = time.matches();
    String dayName = matches ? time.group(1) : null;
    DayOfWeek day =
        dayName == null
            ? null
            : Stream.of(DayOfWeek.values())
                .filter(each -> each.name().startsWith(dayName.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElse(null);
    if (!matches || (dayName != null && day == null)) {
      throw problems.reject(
          "bad-value",
          term.span(),
          "this is not a time of day",
          "write '17:00', '17:00:30', 'MON 17:00' or '17:00 America/New_York'");
    }
    int second =
        Integer.parseInt(time.group(2)) * 3600
            + Integer.parseInt(time.group(3)) * 60
            + (time.group(4) == null ? 0 : Integer.parseInt(time.group(4)));
    String zone =
        time.group(5) == null
            ? "UTC"
            : problems.parsed(term.span(), () -> Zones.parse(time.group(5)).getId());
    return new Schedule.TimeOfDay(day, second, zone);
  }

  private long interval(Term term, Expression value) {
    if (value.type() != Type.INTERVAL) {
      throw problems.reject(
          "type-mismatch",
          term.span(),
          place + " is an interval, not " + typeOf(value),
          "add a unit, from MICROSECONDS to DAYS, as in 10 SECONDS; where rows can be counted, write 10 ROWS");
    }
    return folded(term, value);
  }

  private long folded(Term term, Expression value) {
    BigDecimal number = Literals.fold(value);
    if (number == null || number.toBigInteger().bitLength() >= Long.SIZE) {
      throw problems.reject(
          "not-constant",
          term.span(),
          place + " cannot be worked out when the program is compiled",
          "use literals, parameters and + - * / %, with a result that is not NULL and fits its type");
    }
    return number.longValue();
  }

  private Rejected outOfRange(Term term, String range) {
    return problems.reject(
        "bad-value", term.span(), place + " is out of range", "it must be " + range);
  }

  private static String typeOf(Expression value) {
    return value.equals(Functions.NULL) ? "NULL" : "of type " + value.type();
  }
}
