package dev.millrace.model.expression;

import dev.millrace.model.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One aggregate of a query. Its arguments and filter read the sources' rows.
 *
 * @param plugIn the name of the Java aggregate, if the function is one
 * @param routine which aggregate in SQL, if the function is one
 */
public record AggregateCall(
    AggregateFunction function,
    @Nullable String plugIn,
    List<Expression> arguments,
    boolean distinct,
    @Nullable Expression filter,
    Type type,
    @Nullable RoutineUse routine) {
  public AggregateCall(
      AggregateFunction function,
      @Nullable String plugIn,
      List<Expression> arguments,
      boolean distinct,
      @Nullable Expression filter,
      Type type) {
    this(function, plugIn, arguments, distinct, filter, type, null);
  }

  public AggregateCall {
    arguments = List.copyOf(arguments);
  }
}
