package dev.millrace.model.function;

import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.text.Intervals;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The border between rows and one plug-in's Java code, which is not trusted to be right. */
public final class PlugInValues {
  private final String name;
  private final List<Type> parameters;
  private final Type returns;

  public PlugInValues(PlugIn plugIn) {
    name = plugIn.name();
    parameters = List.copyOf(plugIn.parameters());
    returns = plugIn.returns();
  }

  /** The columns of a row that has no NULL, as the plug-in takes them. */
  public List<Object> arguments(Row row) {
    Object[] arguments = new Object[parameters.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] =
          switch (parameters.get(i)) {
            case BOOLEAN -> row.getBoolean(i);
            case INTEGER -> (int) row.getLong(i);
            case LONG -> row.getLong(i);
            case FLOAT -> row.getDouble(i);
            case STRING -> row.getString(i);
            case TIMESTAMP -> Micros.toInstant(row.getLong(i));
            case INTERVAL -> Intervals.toDuration(row.getLong(i));
            case BLOB -> row.getBlob(i).clone();
          };
    }
    return List.of(arguments);
  }

  /** Sets a column to a result. It throws if that is no value of the declared type. */
  public void setResult(@Nullable Object result, Row target, int column) {
    target.setBoxed(column, returns, result == null ? null : checked(result));
  }

  /** Runs the plug-in's code, and gives null or what to report about its failure. */
  public @Nullable String guard(Runnable code) {
    try {
      code.run();
      return null;
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      return name + ": " + e;
    }
  }

  private Object checked(Object result) {
    boolean whole = result instanceof Integer || result instanceof Long;
    Object value =
        switch (returns) {
          case BOOLEAN -> result instanceof Boolean ? result : null;
          case INTEGER -> whole ? Math.toIntExact(((Number) result).longValue()) : null;
          case LONG -> whole ? result : null;
          case FLOAT ->
              result instanceof Number number && Double.isFinite(number.doubleValue())
                  ? result
                  : null;
          case STRING -> result instanceof String ? result : null;
          case TIMESTAMP -> result instanceof Instant instant ? Micros.of(instant) : null;
          case INTERVAL -> result instanceof Duration duration ? Intervals.of(duration) : null;
          case BLOB -> result instanceof byte[] blob ? blob.clone() : null;
        };
    if (value == null) {
      String what = result instanceof Number ? result.toString() : result.getClass().getName();
      throw new IllegalArgumentException("it returned " + what + ", which is no " + returns);
    }
    return value;
  }
}
