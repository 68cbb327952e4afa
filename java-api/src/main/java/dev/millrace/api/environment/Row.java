package dev.millrace.api.environment;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of a result, by column name in any case. A value is a Boolean, Integer, Long, Double,
 * String, Instant, Duration or byte[] as its column's type says, or null.
 */
public sealed class Row permits TimedRow {
  private final Map<String, @Nullable Object> values;

  Row(Map<String, @Nullable Object> values) {
    this.values = Collections.unmodifiableMap(values);
  }

  /** In the order of the columns. */
  public final Map<String, @Nullable Object> values() {
    return values;
  }

  /** Null for NULL. */
  public final @Nullable Object get(String column) {
    for (Map.Entry<String, @Nullable Object> entry : values.entrySet()) {
      if (entry.getKey().equalsIgnoreCase(column)) {
        return entry.getValue();
      }
    }
    throw new IllegalArgumentException(
        "the row has no column '%s'; it has %s"
            .formatted(column, String.join(", ", values.keySet())));
  }

  /** This and the other typed getters throw IllegalStateException for NULL or another type. */
  public final String getString(String column) {
    return require(column, String.class);
  }

  /** Of an INTEGER or LONG. */
  public final long getLong(String column) {
    return get(column) instanceof Integer small ? small : require(column, Long.class);
  }

  /** Of any number. */
  public final double getDouble(String column) {
    return require(column, Number.class).doubleValue();
  }

  public final boolean getBoolean(String column) {
    return require(column, Boolean.class);
  }

  public final Instant getInstant(String column) {
    return require(column, Instant.class);
  }

  public final Duration getDuration(String column) {
    return require(column, Duration.class);
  }

  /** A record or bean, whose properties are named like some of the columns. */
  public final <T> T as(Class<T> type) {
    return Json.convert(values, type);
  }

  @Override
  public String toString() {
    return values.toString();
  }

  private <T> T require(String column, Class<T> type) {
    Object value = get(column);
    if (!type.isInstance(value)) {
      throw new IllegalStateException(
          "'%s' is %s, not a %s; get(column) reads any value"
              .formatted(
                  column,
                  value == null ? "NULL" : "a " + value.getClass().getSimpleName(),
                  type.getSimpleName()));
    }
    return type.cast(value);
  }
}
