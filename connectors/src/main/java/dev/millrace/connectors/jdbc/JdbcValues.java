package dev.millrace.connectors.jdbc;

import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.text.Intervals;
import dev.millrace.model.text.Values;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PGInterval;
import org.postgresql.util.PGobject;

/** Carries values between rows and JDBC. Times without a zone are in UTC. */
record JdbcValues(boolean postgres) {
  void bind(PreparedStatement statement, Row values, List<Type> types) throws SQLException {
    for (int column = 0; column < types.size(); column++) {
      Type type = types.get(column);
      if (postgres && type == Type.INTERVAL) {
        PGobject interval = new PGobject();
        interval.setType("interval");
        interval.setValue(values.isNull(column) ? null : values.getLong(column) + " microseconds");
        statement.setObject(column + 1, interval);
      } else if (values.isNull(column)) {
        statement.setNull(column + 1, sqlType(type));
      } else {
        bind(statement, values, column, type);
      }
    }
  }

  private void bind(PreparedStatement statement, Row values, int column, Type type)
      throws SQLException {
    int mark = column + 1;
    switch (type) {
      case BOOLEAN -> statement.setBoolean(mark, values.getBoolean(column));
      case INTEGER -> statement.setInt(mark, (int) values.getLong(column));
      case LONG, INTERVAL -> statement.setLong(mark, values.getLong(column));
      case FLOAT -> statement.setDouble(mark, values.getDouble(column));
      case STRING -> statement.setString(mark, values.getString(column));
      case BLOB -> statement.setBytes(mark, values.getBlob(column));
      case TIMESTAMP -> {
        Instant time = Micros.toInstant(values.getLong(column));
        if (postgres) {
          statement.setObject(mark, time.atOffset(ZoneOffset.UTC));
        } else {
          statement.setTimestamp(mark, Timestamp.from(time), utc());
        }
      }
    }
  }

  private int sqlType(Type type) {
    return switch (type) {
      case BOOLEAN -> Types.BOOLEAN;
      case INTEGER -> Types.INTEGER;
      case LONG, INTERVAL -> Types.BIGINT;
      case FLOAT -> Types.DOUBLE;
      case STRING -> Types.VARCHAR;
      case BLOB -> Types.VARBINARY;
      case TIMESTAMP -> postgres ? Types.TIMESTAMP_WITH_TIMEZONE : Types.TIMESTAMP;
    };
  }

  /**
   * A column of the current row, as {@link Row#boxed} holds it. A value that does not fit throws
   * ArithmeticException, NumberFormatException or MalformedTextException; none is rounded to fit.
   */
  @Nullable Object read(ResultSet rows, int index, Type type) throws SQLException {
    if (type == Type.STRING) {
      return rows.getString(index);
    }
    if (type == Type.BLOB) {
      return rows.getBytes(index);
    }
    Object value = rows.getObject(index);
    if (value == null || (value instanceof Boolean && type == Type.BOOLEAN)) {
      return value;
    }
    if (value instanceof Number number && type != Type.BOOLEAN && type != Type.TIMESTAMP) {
      return number(number, type);
    }
    if (value instanceof PGInterval interval && type == Type.INTERVAL) {
      return micros(interval);
    }
    Instant time = type == Type.TIMESTAMP ? instant(rows, index) : null;
    return time != null ? Micros.of(time) : Values.parse(rows.getString(index), type);
  }

  private static Object number(Number number, Type type) {
    // By way of its text, so that a REAL of 0.1 is 0.1.
    BigDecimal exact = new BigDecimal(number.toString());
    if (type != Type.FLOAT) {
      return type == Type.INTEGER ? exact.intValueExact() : exact.longValueExact();
    }
    if (Double.isInfinite(exact.doubleValue())) {
      throw new ArithmeticException("too large");
    }
    return exact.doubleValue();
  }

  private static long micros(PGInterval interval) {
    if (interval.getYears() != 0 || interval.getMonths() != 0) {
      throw new ArithmeticException("a month has no fixed length");
    }
    return Intervals.of(
        Duration.ofDays(interval.getDays())
            .plusHours(interval.getHours())
            .plusMinutes(interval.getMinutes())
            .plus(Math.round(interval.getSeconds() * Micros.PER_SECOND), ChronoUnit.MICROS));
  }

  private @Nullable Instant instant(ResultSet rows, int index) throws SQLException {
    return switch (rows.getMetaData().getColumnType(index)) {
      case Types.DATE ->
          rows.getObject(index, LocalDate.class).atStartOfDay().toInstant(ZoneOffset.UTC);
      case Types.TIMESTAMP_WITH_TIMEZONE -> rows.getObject(index, OffsetDateTime.class).toInstant();
      case Types.TIMESTAMP ->
          postgres
              ? rows.getObject(index, OffsetDateTime.class).toInstant()
              : rows.getTimestamp(index, utc()).toInstant();
      default -> null;
    };
  }

  private static Calendar utc() {
    return Calendar.getInstance(TimeZone.getTimeZone(ZoneOffset.UTC));
  }
}
