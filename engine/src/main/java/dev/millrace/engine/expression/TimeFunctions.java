package dev.millrace.engine.expression;

import dev.millrace.model.Micros;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.text.TimestampFormat;
import dev.millrace.model.text.Unit;
import dev.millrace.model.text.Zones;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The parts of timestamps, and the conversions that take a pattern or a unit. */
final class TimeFunctions {
  private TimeFunctions() {}

  static Evaluator compile(Builtin function, Operation operation) {
    return switch (function) {
      case YEAR -> part(operation, LocalDateTime::getYear);
      case MONTH -> part(operation, LocalDateTime::getMonthValue);
      case DAYOFMONTH -> part(operation, LocalDateTime::getDayOfMonth);
      case DAYOFWEEK -> part(operation, time -> time.getDayOfWeek().getValue() % 7 + 1);
      case HOUR -> part(operation, LocalDateTime::getHour);
      case MINUTE -> part(operation, LocalDateTime::getMinute);
      case SECOND -> part(operation, LocalDateTime::getSecond);
      case DATEFLOOR -> {
        Supplier<Unit> unit = operation.parsed(0, Unit::parseCalendar);
        Evaluator time = operation.operand(1);
        Supplier<ZoneId> zone = zone(operation, 2);
        yield operation.givingLong(() -> floor(unit.get(), time.bits, zone.get()));
      }
      default -> conversion(function, operation);
    };
  }

  private static Evaluator conversion(Builtin function, Operation operation) {
    Evaluator value = operation.operand(0);
    Supplier<TimestampFormat> format = operation.parsed(1, TimestampFormat::of);
    Supplier<Unit> unit = operation.parsed(1, Unit::parse);
    return switch (function) {
      case TO_STRING -> operation.givingObject(spelling(value, format));
      case TO_FLOAT -> operation.givingDouble(() -> unit.get().count(value.bits));
      case TO_LONG -> operation.givingLong(() -> wholeUnits(value, unit.get()));
      case TO_TIMESTAMP, TO_INTERVAL ->
          operation.givingLong(
              switch (value.type) {
                case STRING -> () -> format.get().parse(value.asText());
                case FLOAT -> () -> unit.get().toMicros(BigDecimal.valueOf(value.asDouble()));
                default -> () -> unit.get().toMicros(value.bits);
              });
      default -> throw new IllegalArgumentException(function + " is not a function of time");
    };
  }

  /** Rows come in order of time, so most have the same day or second as the one before. */
  private static Operation.ObjectFormula spelling(
      Evaluator time, Supplier<TimestampFormat> formats) {
    return new Operation.ObjectFormula() {
      private @Nullable TimestampFormat lastFormat;
      private long lastGrains;
      private String text = "";

      @Override
      public Object get() {
        TimestampFormat format = formats.get();
        long grains = Math.floorDiv(time.bits, format.grain());
        if (!format.equals(lastFormat) || grains != lastGrains) {
          text = format.format(time.bits);
          lastFormat = format;
          lastGrains = grains;
        }
        return text;
      }
    };
  }

  /** A timestamp is in the unit that has begun; an interval is truncated, like a number. */
  private static long wholeUnits(Evaluator time, Unit unit) {
    return time.type == Type.INTERVAL && time.bits < 0
        ? -unit.floor(Math.negateExact(time.bits))
        : unit.floor(time.bits);
  }

  private static Evaluator part(Operation operation, ToIntFunction<LocalDateTime> part) {
    Evaluator time = operation.operand(0);
    Supplier<ZoneId> zone = zone(operation, 1);
    return operation.givingLong(
        () -> part.applyAsInt(LocalDateTime.ofInstant(Micros.toInstant(time.bits), zone.get())));
  }

  private static Supplier<ZoneId> zone(Operation operation, int index) {
    return index < operation.size() ? operation.parsed(index, Zones::parse) : () -> ZoneOffset.UTC;
  }

  private static long floor(Unit unit, long micros, ZoneId zone) {
    if (unit.compareTo(Unit.DAY) <= 0 && zone.equals(ZoneOffset.UTC)) {
      return unit.toMicros(unit.floor(micros));
    }
    ZonedDateTime time = Micros.toInstant(micros).atZone(zone);
    LocalDate date = time.toLocalDate();
    ZonedDateTime floor =
        switch (unit) {
          case NANOSECOND, MICROSECOND -> time;
          case MILLISECOND -> time.truncatedTo(ChronoUnit.MILLIS);
          case SECOND -> time.truncatedTo(ChronoUnit.SECONDS);
          case MINUTE -> time.truncatedTo(ChronoUnit.MINUTES);
          case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
          case DAY -> date.atStartOfDay(zone);
          case WEEK -> date.with(DayOfWeek.MONDAY).atStartOfDay(zone);
          case MONTH -> date.withDayOfMonth(1).atStartOfDay(zone);
          case QUARTER ->
              date.withDayOfMonth(1).with(date.getMonth().firstMonthOfQuarter()).atStartOfDay(zone);
          case YEAR -> date.withDayOfYear(1).atStartOfDay(zone);
        };
    return Micros.of(floor.toInstant());
  }
}
