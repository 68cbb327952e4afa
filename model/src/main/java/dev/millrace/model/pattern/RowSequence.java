package dev.millrace.model.pattern;

import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sequence of adjacent rows, {@code AS (X, *Y, Z)}.
 *
 * <p>Row {@code i} of a match is the one that {@code rows.get(i)} names; those of the variables
 * themselves come first. LOOKUP slot {@code v} is the running count of variable {@code v}, and
 * AGGREGATE slot {@code i} is {@code aggregates.get(i)}.
 *
 * @param partitionBy over the row as source 0
 * @param within in microseconds; Long.MAX_VALUE for no bound
 * @param stable whether conditions and aggregates depend on the rows alone
 */
public record RowSequence(
    List<Variable> variables,
    List<RunRow> rows,
    List<RunAggregate> aggregates,
    List<Expression> partitionBy,
    long within,
    boolean stable)
    implements MatchRule {

  /**
   * One variable.
   *
   * @param condition on each candidate row
   * @param closing on the whole run, once it has ended
   */
  public record Variable(
      String name, boolean star, @Nullable Expression condition, @Nullable Expression closing) {}

  /** The row that is {@code back} rows before the first or the latest row of a variable's run. */
  public record RunRow(int variable, boolean first, int back) {}

  /** An aggregate over the run of a variable. */
  public record RunAggregate(int variable, AggregateCall call) {}

  public boolean isBounded() {
    return within != Long.MAX_VALUE;
  }

  /** The variable whose count or aggregate a slot holds; -1 for any other slot. */
  public int variableOf(Expression.Slot slot) {
    return slot.area() == Expression.Area.AGGREGATE
        ? aggregates.get(slot.index()).variable()
        : slot.area() == Expression.Area.LOOKUP ? slot.index() : -1;
  }

  /** How many rows before its first one an attempt can read. */
  public int lookBehind() {
    return rows.stream().mapToInt(row -> row.back() - row.variable()).max().orElse(0);
  }

  @Override
  public int sourceOf(int row) {
    return 0;
  }

  @Override
  public Stream<Expression> expressions() {
    return Stream.concat(
        partitionBy.stream(),
        IntStream.range(0, variables.size()).boxed().flatMap(this::expressionsOf));
  }

  /** The conditions of a variable, and the arguments of the aggregates over its run. */
  public Stream<Expression> expressionsOf(int variable) {
    Variable own = variables.get(variable);
    return Stream.of(
            Stream.ofNullable(own.condition()),
            Stream.ofNullable(own.closing()),
            argumentsOf(variable))
        .flatMap(Function.identity());
  }

  public Stream<Expression> argumentsOf(int variable) {
    return aggregates.stream()
        .filter(aggregate -> aggregate.variable() == variable)
        .flatMap(aggregate -> aggregate.call().arguments().stream());
  }

  @Override
  public List<MatchKey> keys() {
    return partitionBy.stream()
        .filter(value -> Expressions.isPure(value) && !Expressions.sources(value).isEmpty())
        .map(Ties::plain)
        .map(
            value ->
                new MatchKey(
                    List.of(value),
                    IntStream.range(0, rows.size())
                        .filter(row -> rows.get(row).back() == 0)
                        .mapToObj(row -> Expressions.onSource(value, row))
                        .toList()))
        .toList();
  }

  @Override
  public boolean endsInAbsence() {
    return false;
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.sequence(this);
  }
}
