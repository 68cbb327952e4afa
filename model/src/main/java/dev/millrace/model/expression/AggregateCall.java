package dev.millrace.model.expression;

import dev.millrace.model.Type;
import java.util.List;
import java.util.Objects;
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
  /** FIRST and LAST keep a value for each place up to their offset. */
  private static final int MERGED_OFFSETS = 16;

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

  /** The same aggregate of other values. */
  public AggregateCall over(List<Expression> otherArguments, @Nullable Expression otherFilter) {
    return new AggregateCall(
        function, plugIn, otherArguments, distinct, otherFilter, type, routine);
  }

  /** Whether its state is small, and that of two runs of rows gives the state of both. */
  public boolean merges() {
    return switch (function) {
      case MIN, MAX, MIN_BY, MAX_BY -> true;
      case FIRST, LAST ->
          !distinct
              && (arguments.size() == 1
                  || Long.parseLong(
                          Objects.requireNonNull(((Expression.Constant) arguments.get(1)).text()))
                      < MERGED_OFFSETS);
      default -> addsUpInAnyOrder();
    };
  }

  /** Whether it merges in any order: its sums are exact, and equal extremes are alike. */
  public boolean addsUpInAnyOrder() {
    return switch (function) {
      case MIN, MAX, APPROX_COUNT_DISTINCT -> true;
      case COUNT,
          SUM,
          AVG,
          STDDEV_SAMP,
          STDDEV_POP,
          VAR_SAMP,
          VAR_POP,
          COVAR_SAMP,
          COVAR_POP,
          CORR,
          REGR_SLOPE,
          REGR_INTERCEPT,
          WEIGHTED_AVG ->
          !distinct;
      default -> false;
    };
  }
}
