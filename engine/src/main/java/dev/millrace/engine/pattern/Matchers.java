package dev.millrace.engine.pattern;

import dev.millrace.engine.expression.QuietTrigger;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.model.Limits;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.pattern.MatchRule;
import dev.millrace.model.pattern.RowPattern;
import dev.millrace.model.pattern.RowSequence;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.OutputClause;
import dev.millrace.state.bytes.RowCodec;
import java.util.BitSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Builds the running form of a pattern or a sequence. */
public final class Matchers {
  /** How many deadlines and results a timer handles in one piece. */
  static final int PIECE = 1000;

  private static final long LEAST_TRIES = 10_000_000;
  private static final int TRIES_PER_RESULT = 10;

  private Matchers() {}

  public static RunningOperator create(Operator.Match plan, OperatorContext context) {
    return plan.rule()
        .accept(
            new MatchRule.Visitor<>() {
              @Override
              public RunningOperator pattern(RowPattern pattern) {
                return new PatternOperator(plan, pattern, context);
              }

              @Override
              public RunningOperator sequence(RowSequence sequence) {
                return new SequenceOperator(plan, sequence, context);
              }
            });
  }

  /** How many stored rows one search may try: one that finds nothing must end too. */
  static long mostTries(Limits limits) {
    return Math.max(LEAST_TRIES, (long) TRIES_PER_RESULT * limits.resultsPerRow());
  }

  /** For the columns that the operator reads of some of the rows of a match, all of one source. */
  static RowCodec codec(
      Operator.Match plan, int source, Predicate<Integer> rows, OperatorContext context) {
    BitSet columns = new BitSet();
    OutputClause output = plan.results().output();
    Stream.of(
            plan.rule().expressions(),
            Stream.ofNullable(plan.where()),
            plan.results().selection().expressions(),
            output == null ? Stream.<Expression>empty() : output.per().stream())
        .flatMap(Function.identity())
        .forEach(expression -> collect(expression, rows, columns));
    return new RowCodec(
        context.schema(plan.sources().get(source).channel()).types(),
        columns.stream().boxed().toList());
  }

  /** A scope for computing again what has been computed, so that no failure is reported twice. */
  static Scope quietScope(int rows, Trigger trigger) {
    return new Scope(new QuietTrigger(trigger), rows);
  }

  private static void collect(Expression expression, Predicate<Integer> rows, BitSet columns) {
    if (expression instanceof Expression.Field field && rows.test(field.source())) {
      columns.set(field.column());
    }
    expression.children().forEach(child -> collect(child, rows, columns));
  }
}
