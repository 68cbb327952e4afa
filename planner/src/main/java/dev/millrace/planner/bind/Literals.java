package dev.millrace.planner.bind;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.text.Intervals;
import dev.millrace.model.text.Numbers;
import dev.millrace.model.text.Timestamps;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.function.Functions;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of literals, and of arithmetic on them. */
final class Literals {
  /** Bounds the work on a number such as 1e999999999. */
  private static final int MOST_DIGITS = 1_000;

  private Literals() {}

  static Expression of(Term.Literal literal, Problems problems) {
    String text = literal.text();
    return problems.parsed(
        literal.span(),
        () ->
            switch (literal.kind()) {
              case NULL -> Functions.NULL;
              case BOOLEAN ->
                  text.equalsIgnoreCase("TRUE")
                      ? Expression.Constant.TRUE
                      : Expression.Constant.FALSE;
              case INTEGER, LONG -> {
                long value = Numbers.parseLong(text);
                boolean small = literal.kind() == Term.Literal.Kind.INTEGER && value == (int) value;
                yield Expression.Constant.of(small ? Type.INTEGER : Type.LONG, value);
              }
              case FLOAT -> Expression.Constant.of(Numbers.parseDouble(text));
              case STRING, DOUBLE_QUOTED -> Expression.Constant.of(text);
              case TIMESTAMP -> Expression.Constant.of(Type.TIMESTAMP, Timestamps.parse(text));
              case INTERVAL -> Expression.Constant.of(Type.INTERVAL, Intervals.parse(text));
            });
  }

  /** The value of arithmetic on constant numbers and times; null if it is anything else. */
  static @Nullable BigDecimal fold(Expression expression) {
    if (!expression.type().isNumber()
        && expression.type() != Type.INTERVAL
        && expression.type() != Type.TIMESTAMP) {
      return null;
    }
    if (expression instanceof Expression.Constant constant) {
      return constant.text() == null ? null : new BigDecimal(constant.text());
    }
    if (!(expression instanceof Expression.Call call)) {
      return null;
    }
    List<BigDecimal> operands = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      BigDecimal operand = fold(argument);
      if (operand == null) {
        return null;
      }
      operands.add(operand);
    }
    BigDecimal value = apply(call.function(), operands);
    if (value == null || value.precision() > MOST_DIGITS || Math.abs(value.scale()) > MOST_DIGITS) {
      return null;
    }
    return call.type() == Type.FLOAT ? value : value.setScale(0, RoundingMode.DOWN);
  }

  private static @Nullable BigDecimal apply(Builtin function, List<BigDecimal> operands) {
    return switch (function) {
      case CAST -> operands.get(0);
      case NEGATE -> operands.get(0).negate();
      case ADD -> operands.get(0).add(operands.get(1));
      case SUBTRACT -> operands.get(0).subtract(operands.get(1));
      case MULTIPLY -> operands.get(0).multiply(operands.get(1));
      case DIVIDE ->
          operands.get(1).signum() == 0
              ? null
              : operands.get(0).divide(operands.get(1), MathContext.DECIMAL128);
      case MOD -> operands.get(1).signum() == 0 ? null : operands.get(0).remainder(operands.get(1));
      default -> null;
    };
  }
}
