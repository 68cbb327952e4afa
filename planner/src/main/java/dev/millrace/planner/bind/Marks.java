package dev.millrace.planner.bind;

import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import dev.millrace.planner.function.Functions;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of the {@code ?} marks of a snapshot query. */
public final class Marks {
  private Marks() {}

  /** A mark that has no parameter is reported where it stands; all else at the span. */
  public static List<Expression> values(
      List<? extends @Nullable Object> parameters, long marks, Span span, Problems problems) {
    if (parameters.size() > marks) {
      throw problems.reject(
          "unbound-mark",
          span,
          "the query has %d ? but was given %d parameters".formatted(marks, parameters.size()),
          "send one parameter for each ?");
    }
    List<Expression> values = new ArrayList<>();
    for (Object parameter : parameters) {
      Expression value = constant(parameter);
      if (value == null) {
        throw problems.reject(
            "bad-value",
            span,
            "parameter " + (values.size() + 1) + " is of no type that CCL has",
            "send a boolean, a finite number, a string or null");
      }
      values.add(value);
    }
    return values;
  }

  private static @Nullable Expression constant(@Nullable Object value) {
    if (value == null) {
      return Functions.NULL;
    }
    if (value instanceof Boolean || value instanceof String) {
      return Expression.Constant.ofBoxed(
          value instanceof String ? Type.STRING : Type.BOOLEAN, value);
    }
    if (!(value instanceof Number number) || !Double.isFinite(number.doubleValue())) {
      return null;
    }
    boolean whole =
        value instanceof Long
            || value instanceof Integer
            || value instanceof Short
            || value instanceof Byte
            || (value instanceof BigInteger big && big.bitLength() < Long.SIZE);
    return whole
        ? Expression.Constant.of(
            number.longValue() == number.intValue() ? Type.INTEGER : Type.LONG, number.longValue())
        : Expression.Constant.of(number.doubleValue());
  }
}
