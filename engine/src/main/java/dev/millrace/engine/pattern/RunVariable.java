package dev.millrace.engine.pattern;

import dev.millrace.engine.aggregate.Aggregation;
import dev.millrace.engine.aggregate.Removal;
import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.pattern.RowSequence;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One variable of a sequence, compiled, with what is known of how its outcome can be reused. */
final class RunVariable {
  final boolean star;
  final Condition condition;
  final Condition closing;
  final boolean hasClosing;
  final Aggregation aggregation;

  /** The indexes of its aggregates among those of the sequence. */
  final int[] aggregates;

  /** The indexes of the rows that are named after its latest row, and after its first. */
  final int[] latestRows;

  final int[] firstRows;

  /**
   * Whether it is a star, and nothing from it on depends on where its run or the attempt began. All
   * attempts that enter one run then end alike.
   */
  final boolean forgetsStart;

  /**
   * Whether it is a leading star whose run, once too long for WITHIN, can lose its oldest rows
   * instead of being tried again.
   */
  final boolean slides;

  RunVariable(int index, RowSequence sequence, OperatorContext context) {
    RowSequence.Variable own = sequence.variables().get(index);
    int count = sequence.variables().size();
    star = own.star();
    condition = context.compiler().condition(own.condition());
    closing = context.compiler().condition(own.closing());
    hasClosing = own.closing() != null;
    latestRows = rowsOf(sequence, index, false);
    firstRows = rowsOf(sequence, index, true);
    boolean repeatable = star && sequence.stable();
    forgetsStart =
        repeatable
            && !hasClosing
            && IntStream.range(index, count)
                .boxed()
                .flatMap(sequence::expressionsOf)
                .noneMatch(each -> dependsOnStart(each, index, sequence));
    slides =
        repeatable
            && index == 0
            && count > 1
            && sequence.isBounded()
            && Stream.concat(Stream.ofNullable(own.condition()), sequence.argumentsOf(0))
                .noneMatch(each -> dependsOnStart(each, 0, sequence));
    aggregates =
        IntStream.range(0, sequence.aggregates().size())
            .filter(each -> sequence.aggregates().get(each).variable() == index)
            .toArray();
    aggregation =
        new Aggregation(
            Arrays.stream(aggregates).mapToObj(i -> sequence.aggregates().get(i).call()).toList(),
            slides ? Removal.OLDEST_FIRST : Removal.NEVER,
            context.compiler(),
            context.trigger(),
            context.state().part("v" + index));
  }

  private static int[] rowsOf(RowSequence sequence, int variable, boolean first) {
    List<RowSequence.RunRow> rows = sequence.rows();
    return IntStream.range(0, rows.size())
        .filter(row -> rows.get(row).variable() == variable && rows.get(row).first() == first)
        .toArray();
  }

  /** Whether it reads an earlier variable, or more of this one's run than its latest row. */
  private static boolean dependsOnStart(Expression expression, int variable, RowSequence sequence) {
    return Expressions.sources(expression).stream()
            .mapToObj(sequence.rows()::get)
            .anyMatch(
                row -> row.variable() < variable || (row.variable() == variable && row.first()))
        || Expressions.any(
            expression,
            node -> node instanceof Expression.Slot slot && sequence.variableOf(slot) <= variable);
  }
}
