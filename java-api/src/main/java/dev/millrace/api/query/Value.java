package dev.millrace.api.query;

import dev.millrace.api.query.Formula.Level;
import dev.millrace.model.Type;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A column, a constant, or something computed from them. Where a method takes a {@link Comparable},
 * that is a Boolean, Number, String, enum, Instant or Duration.
 */
public final class Value extends Expression {
  Value(Formula formula) {
    super(formula);
  }

  public Condition eq(Value other) {
    return test("=", other);
  }

  public Condition eq(Comparable<?> other) {
    return test("=", other);
  }

  public Condition ne(Value other) {
    return test("<>", other);
  }

  public Condition ne(Comparable<?> other) {
    return test("<>", other);
  }

  public Condition lt(Value other) {
    return test("<", other);
  }

  public Condition lt(Comparable<?> other) {
    return test("<", other);
  }

  public Condition le(Value other) {
    return test("<=", other);
  }

  public Condition le(Comparable<?> other) {
    return test("<=", other);
  }

  public Condition gt(Value other) {
    return test(">", other);
  }

  public Condition gt(Comparable<?> other) {
    return test(">", other);
  }

  public Condition ge(Value other) {
    return test(">=", other);
  }

  public Condition ge(Comparable<?> other) {
    return test(">=", other);
  }

  /** Both bounds are included. */
  public Condition between(Comparable<?> low, Comparable<?> high) {
    return test("%s BETWEEN %s AND %s", Stream.of(low, high));
  }

  public Condition in(Comparable<?> first, Comparable<?>... others) {
    return test(
        "%s IN " + Formula.list(1 + others.length),
        Stream.concat(Stream.of(first), Stream.of(others)));
  }

  /** SQL's LIKE, with {@code %} and {@code _}. */
  public Condition like(String pattern) {
    return test("LIKE", pattern);
  }

  public Condition isNull() {
    return test("%s IS NULL", Stream.empty());
  }

  public Condition isNotNull() {
    return test("%s IS NOT NULL", Stream.empty());
  }

  public Value plus(Value other) {
    return infix(Level.SUM, "+", other);
  }

  public Value plus(Number other) {
    return infix(Level.SUM, "+", other);
  }

  public Value plus(Duration other) {
    return infix(Level.SUM, "+", other);
  }

  public Value minus(Value other) {
    return infix(Level.SUM, "-", other);
  }

  public Value minus(Number other) {
    return infix(Level.SUM, "-", other);
  }

  public Value minus(Duration other) {
    return infix(Level.SUM, "-", other);
  }

  public Value times(Value other) {
    return infix(Level.PRODUCT, "*", other);
  }

  public Value times(Number other) {
    return infix(Level.PRODUCT, "*", other);
  }

  /** Truncates if both are integers. */
  public Value dividedBy(Value other) {
    return infix(Level.PRODUCT, "/", other);
  }

  /** Truncates if both are integers. */
  public Value dividedBy(Number other) {
    return infix(Level.PRODUCT, "/", other);
  }

  public Value mod(Value other) {
    return infix(Level.PRODUCT, "%%", other);
  }

  public Value mod(Number other) {
    return infix(Level.PRODUCT, "%%", other);
  }

  public Value power(Value exponent) {
    return Expressions.call("POWER", this, exponent);
  }

  public Value power(Number exponent) {
    return power(new Value(Formula.of(exponent)));
  }

  public Value negate() {
    return new Value(Formula.compose(Level.PRODUCT, "-(%s)", List.of(formula)));
  }

  public Value concat(Value other) {
    return infix(Level.SUM, "||", other);
  }

  public Value concat(String other) {
    return infix(Level.SUM, "||", other);
  }

  public Value cast(Type type) {
    return new Value(Formula.compose(Level.PRIMARY, "CAST(%s AS " + type + ")", List.of(formula)));
  }

  private Value infix(Level level, String operator, Object other) {
    return new Value(formula.infix(level, operator, Formula.of(other)));
  }

  private Condition test(String operator, Object other) {
    Objects.requireNonNull(other, "nothing compares with NULL; use isNull() or isNotNull()");
    return new Condition(formula.infix(Level.TEST, operator, Formula.of(other)));
  }

  private Condition test(String template, Stream<?> operands) {
    List<Formula> parts = new ArrayList<>(List.of(formula.above(Level.TEST)));
    operands.forEach(operand -> parts.add(Formula.of(operand)));
    return new Condition(Formula.compose(Level.TEST, template, parts));
  }
}
