package dev.millrace.engine.operator;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The value that a column must have for an operator to do anything with a row.
 *
 * @param value as {@link Row#boxed} gives it
 */
public record Gate(Expression.Field field, Object value) {
  /** Their boxed values are equal just when CCL says so, unlike those of a FLOAT or a BLOB. */
  private static final Set<Type> TYPES = EnumSet.of(Type.INTEGER, Type.LONG, Type.STRING);

  /**
   * That of a condition which begins with {@code column = constant}. A later part would not do: a
   * part before it may have an error to report.
   */
  public static @Nullable Gate of(@Nullable Expression condition) {
    List<Expression> parts = Expressions.conjuncts(condition);
    if (parts.isEmpty()
        || !(parts.get(0) instanceof Expression.Call call)
        || call.function() != Builtin.EQUAL) {
      return null;
    }
    Gate gate = of(call.arguments().get(0), call.arguments().get(1));
    return gate != null ? gate : of(call.arguments().get(1), call.arguments().get(0));
  }

  private static @Nullable Gate of(Expression column, Expression wanted) {
    if (column instanceof Expression.Field field
        && TYPES.contains(field.type())
        && wanted instanceof Expression.Constant constant) {
      Object value = constant.boxed();
      return value == null ? null : new Gate(field, value);
    }
    return null;
  }
}
