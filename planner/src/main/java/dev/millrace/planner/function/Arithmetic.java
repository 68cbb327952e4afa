package dev.millrace.planner.function;

import static dev.millrace.model.Type.FLOAT;
import static dev.millrace.model.Type.INTERVAL;
import static dev.millrace.model.Type.LONG;
import static dev.millrace.model.Type.STRING;
import static dev.millrace.model.Type.TIMESTAMP;
import static dev.millrace.planner.function.Conversions.isTime;
import static dev.millrace.planner.function.Conversions.isUntypedNull;
import static dev.millrace.planner.function.Conversions.withArticle;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expression.Call;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Types {@code + - * / %} over numbers, timestamps and intervals. */
final class Arithmetic {
  private Arithmetic() {}

  static Expression type(Builtin operator, Expression left, Expression right) {
    for (Type leftType : readings(left)) {
      for (Type rightType : readings(right)) {
        Type result = result(operator, leftType, rightType);
        if (result != null) {
          return call(
              operator, Conversions.to(left, leftType), Conversions.to(right, rightType), result);
        }
      }
    }
    throw TypingException.mismatch(
        TypingException.WHOLE,
        symbol(operator) + " does not work on " + describe(left) + " and " + describe(right),
        help(operator, left.type(), right.type()));
  }

  private static List<Type> readings(Expression operand) {
    return isUntypedNull(operand) ? List.of(LONG, INTERVAL, TIMESTAMP) : List.of(operand.type());
  }

  private static @Nullable Type result(Builtin operator, Type left, Type right) {
    if (left.isNumber() && right.isNumber()) {
      return left == FLOAT || right == FLOAT ? FLOAT : LONG;
    }
    boolean scaled = left == INTERVAL && right.isNumber();
    return switch (operator) {
      case ADD ->
          right == INTERVAL ? timeOrNull(left) : left == INTERVAL ? timeOrNull(right) : null;
      case SUBTRACT ->
          right == INTERVAL
              ? timeOrNull(left)
              : left == TIMESTAMP && right == TIMESTAMP ? INTERVAL : null;
      case MULTIPLY -> scaled || (left.isNumber() && right == INTERVAL) ? INTERVAL : null;
      case DIVIDE -> scaled ? INTERVAL : null;
      default -> null;
    };
  }

  private static @Nullable Type timeOrNull(Type type) {
    return isTime(type) ? type : null;
  }

  private static Expression call(Builtin operator, Expression left, Expression right, Type type) {
    if (type == FLOAT) {
      return new Call(
          operator, List.of(Conversions.to(left, FLOAT), Conversions.to(right, FLOAT)), FLOAT);
    }
    boolean swap = operator == Builtin.MULTIPLY && right.type() == INTERVAL;
    return new Call(operator, swap ? List.of(right, left) : List.of(left, right), type);
  }

  private static @Nullable String help(Builtin operator, Type left, Type right) {
    if (left == STRING || right == STRING) {
      String convert = "convert a STRING with TO_LONG, TO_FLOAT or TO_INTERVAL";
      return operator == Builtin.ADD ? "join text with ||, or " + convert : convert;
    }
    if (isTime(left) || isTime(right)) {
      return "give a number a unit (5 SECONDS, or TO_INTERVAL(n, 'seconds')), or make a number of"
          + " the time with TO_FLOAT(..., 'seconds')";
    }
    return Conversions.advice(left.isNumber() ? right : left, LONG);
  }

  private static String describe(Expression operand) {
    return isUntypedNull(operand) ? "NULL" : withArticle(operand.type());
  }

  private static String symbol(Builtin operator) {
    return switch (operator) {
      case ADD -> "+";
      case SUBTRACT -> "-";
      case MULTIPLY -> "*";
      case DIVIDE -> "/";
      default -> operator.name();
    };
  }
}
