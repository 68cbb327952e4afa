package dev.millrace.api.query;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The starting points of expressions and aggregates, for a static import. */
public final class Expressions {
  private Expressions() {}

  /** A column, by its name in any case. */
  public static Value col(String name) {
    return new Value(Formula.column(name));
  }

  /** A column of one side of a join or pattern. See {@link Query#as}. */
  public static Value col(String source, String name) {
    return new Value(Formula.column(source, name));
  }

  /** A Boolean, Number, String, enum, Instant or Duration, or null. */
  public static Value lit(@Nullable Comparable<?> constant) {
    return new Value(Formula.of(constant));
  }

  /** The row's timestamp. */
  public static Value timestamp() {
    return call("GETTIMESTAMP");
  }

  /** Any scalar function of CCL, or one that the environment declares. */
  public static Value call(String function, Expression... arguments) {
    return new Value(Formula.call(function, formulas(arguments)));
  }

  /** {@code otherwise} if the condition is false or NULL. */
  public static Value when(Condition condition, Expression then, Expression otherwise) {
    return new Value(
        Formula.compose(
            Formula.Level.PRIMARY,
            "CASE WHEN %s THEN %s ELSE %s END",
            formulas(condition, then, otherwise)));
  }

  /** Counts rows. */
  public static Aggregate count() {
    return new Aggregate("COUNT(*)");
  }

  /** Counts the rows in which the value is not NULL. */
  public static Aggregate count(Value value) {
    return aggregate("COUNT", value);
  }

  public static Aggregate countDistinct(Value value) {
    return new Aggregate("COUNT(DISTINCT " + value + ")");
  }

  public static Aggregate sum(Value value) {
    return aggregate("SUM", value);
  }

  public static Aggregate min(Value value) {
    return aggregate("MIN", value);
  }

  public static Aggregate max(Value value) {
    return aggregate("MAX", value);
  }

  public static Aggregate avg(Value value) {
    return aggregate("AVG", value);
  }

  public static Aggregate median(Value value) {
    return aggregate("MEDIAN", value);
  }

  /** Any aggregate of CCL, or one that the environment declares. */
  public static Aggregate aggregate(String function, Expression... arguments) {
    return new Aggregate(call(function, arguments).toString());
  }

  private static List<Formula> formulas(Expression... expressions) {
    return Stream.of(expressions).map(expression -> expression.formula).toList();
  }
}
