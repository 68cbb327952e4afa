package dev.millrace.model.window;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Instants that repeat: the boundaries of a jumping window, or the ticks of an OUTPUT clause. */
public sealed interface Schedule {
  /** The first instant later than {@code time}, in microseconds; Long.MAX_VALUE if none. */
  long after(long time);

  /** Multiples of the period since 1970, plus the offset. */
  record Every(long period, long offset) implements Schedule {
    public Every {
      if (period <= 0) {
        throw new IllegalArgumentException("a period is positive");
      }
      offset = Math.floorMod(offset, period);
    }

    @Override
    public long after(long time) {
      long next = time + (period - Math.floorMod(Math.floorMod(time, period) - offset, period));
      return next > time ? next : Long.MAX_VALUE;
    }
  }

  /** Times of the day or of the week. */
  record At(List<TimeOfDay> times) implements Schedule {
    @Override
    public long after(long time) {
      return times.stream().mapToLong(each -> each.after(time)).min().orElse(Long.MAX_VALUE);
    }
  }

  /** A local time in a zone, on every day unless one is given. */
  record TimeOfDay(@Nullable DayOfWeek day, int secondOfDay, String zone) {
    long after(long time) {
      ZoneId zoneId = ZoneId.of(zone);
      LocalTime local = LocalTime.ofSecondOfDay(secondOfDay);
      // From the day before: a gap in the zone's time can push that day's instant past midnight.
      LocalDate date =
          LocalDate.ofInstant(Instant.EPOCH.plus(time, ChronoUnit.MICROS), zoneId).minusDays(1);
      for (; ; date = date.plusDays(1)) {
        long second = ZonedDateTime.of(date, local, zoneId).toEpochSecond();
        if (second > Long.MAX_VALUE / 1_000_000) {
          return Long.MAX_VALUE;
        }
        if (second > Math.floorDiv(time, 1_000_000)
            && (day == null || date.getDayOfWeek() == day)) {
          return second * 1_000_000;
        }
      }
    }
  }
}
