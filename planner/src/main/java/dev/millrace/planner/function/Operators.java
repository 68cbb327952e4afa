package dev.millrace.planner.function;

import static dev.millrace.planner.function.Conversions.isUntypedNull;
import static dev.millrace.planner.function.Conversions.withArticle;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expression.Call;
import dev.millrace.model.expression.Expression.Constant;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.text.LikePattern;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Types the operators, CASE and IF. */
final class Operators {
  private Operators() {}

  static Expression type(Builtin operator, List<Expression> operands) {
    Arguments arguments = new Arguments(operator.name(), operands);
    return switch (operator) {
      case AND, OR, XOR, NOT -> logic(operator, operands);
      case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
          comparison(operator, operands.get(0), operands.get(1));
      case IS_NULL -> new Call(operator, operands, Type.BOOLEAN);
      case IN -> new Call(operator, arguments.alike(), Type.BOOLEAN);
      case LIKE -> like(arguments);
      case NEGATE -> negate(signed("-", operands.get(0)));
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, MOD ->
          Arithmetic.type(operator, operands.get(0), operands.get(1));
      case POWER, CONCAT, REGEXP_LIKE -> Scalars.type(arguments);
      default -> throw new IllegalArgumentException(operator + " is not an operator");
    };
  }

  static Expression condition(Expression value, String clause, int argument) {
    if (value.type() == Type.BOOLEAN || isUntypedNull(value)) {
      return Conversions.to(value, Type.BOOLEAN);
    }
    throw TypingException.mismatch(
        argument,
        clause + " takes a BOOLEAN, but this is " + withArticle(value.type()),
        "compare it with something, or test it with IS NOT NULL");
  }

  static Expression signed(String sign, Expression operand) {
    return new Arguments("the sign " + sign, List.of(operand)).numberOr(0, Type.INTERVAL);
  }

  static Expression between(Expression value, Expression low, Expression high) {
    List<Expression> alike = new Arguments("BETWEEN", List.of(value, low, high)).alike();
    if (!value.children().isEmpty() || !Expressions.isPure(value)) {
      return new Call(Builtin.BETWEEN, alike, Type.BOOLEAN);
    }
    // As two comparisons, a column's bounds can use an index.
    return logic(
        Builtin.AND,
        List.of(
            comparison(Builtin.GREATER_OR_EQUAL, alike.get(0), alike.get(1)),
            comparison(Builtin.LESS_OR_EQUAL, alike.get(0), alike.get(2))));
  }

  static Expression choice(
      List<Expression> conditions, List<Expression> results, Expression otherwise) {
    List<Expression> tests = new ArrayList<>();
    for (Expression condition : conditions) {
      tests.add(condition(condition, "a condition", tests.size()));
    }
    Type type = resultType(tests.size(), results, otherwise);
    return new Expression.Choice(
        tests,
        results.stream().map(result -> Conversions.to(result, type)).toList(),
        Conversions.to(otherwise, type));
  }

  static Expression simpleCase(
      Expression value,
      List<Expression> candidates,
      List<Expression> results,
      Expression otherwise) {
    List<Expression> compared = new ArrayList<>(List.of(value));
    compared.addAll(candidates);
    List<Expression> alike = new Arguments("CASE", compared).alike();
    Type type = resultType(alike.size(), results, otherwise);
    List<Expression> operands = new ArrayList<>(List.of(alike.get(0)));
    for (int i = 0; i < results.size(); i++) {
      operands.add(alike.get(i + 1));
      operands.add(Conversions.to(results.get(i), type));
    }
    operands.add(Conversions.to(otherwise, type));
    return new Call(Builtin.CASE, operands, type);
  }

  private static Type resultType(int partsBefore, List<Expression> results, Expression otherwise) {
    // NULLs stand in for the other parts, so that a problem has the index of its own.
    List<Expression> parts = new ArrayList<>(Collections.nCopies(partsBefore, Functions.NULL));
    parts.addAll(results);
    parts.add(otherwise);
    return new Arguments("the results of CASE or IF", parts).commonType();
  }

  private static Expression logic(Builtin operator, List<Expression> operands) {
    List<Expression> conditions = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      conditions.add(condition(operands.get(i), operator.name(), i));
    }
    return new Call(operator, conditions, Type.BOOLEAN);
  }

  private static Expression comparison(Builtin operator, Expression left, Expression right) {
    if (!isUntypedNull(left)
        && !isUntypedNull(right)
        && Conversions.common(left.type(), right.type()) == null) {
      throw TypingException.mismatch(
          TypingException.WHOLE,
          withArticle(left.type()) + " cannot be compared with " + withArticle(right.type()),
          Conversions.adviceToMatch(left.type(), right.type()));
    }
    return new Call(
        operator, new Arguments(operator.name(), List.of(left, right)).alike(), Type.BOOLEAN);
  }

  private static Expression like(Arguments arguments) {
    Expression text = arguments.as(0, Type.STRING);
    if (arguments.size() == 2) {
      return new Call(
          Builtin.LIKE, List.of(text, arguments.parsed(1, LikePattern::parse)), Type.BOOLEAN);
    }
    Expression escape = arguments.parsed(2, LikePattern::parseEscape);
    String known = arguments.constantText(2);
    Expression pattern =
        known == null
            ? arguments.as(1, Type.STRING)
            : arguments.parsed(1, written -> LikePattern.parse(written, known));
    return new Call(Builtin.LIKE, List.of(text, pattern, escape), Type.BOOLEAN);
  }

  /** A negative literal stays a constant of its type. */
  private static Expression negate(Expression operand) {
    Type type = operand.type();
    String text = operand instanceof Constant constant ? constant.text() : null;
    if (text != null && type == Type.FLOAT) {
      return Constant.of(-Double.parseDouble(text));
    }
    if (text != null && Long.parseLong(text) >= 0) {
      return Constant.of(type, -Long.parseLong(text));
    }
    return new Call(Builtin.NEGATE, List.of(operand), type == Type.INTEGER ? Type.LONG : type);
  }
}
