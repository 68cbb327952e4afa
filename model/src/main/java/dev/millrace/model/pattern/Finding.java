package dev.millrace.model.pattern;

import dev.millrace.model.expression.Expression;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How the matches of one branch are found, from the row that decides them: their last row or,
 * before a trailing negation, their first.
 *
 * @param pivot the alias of that row
 * @param test what can be tested with that row alone
 * @param steps one for each other alias
 */
public record Finding(Branch branch, int pivot, Test test, List<Step> steps) {
  /** The stored rows of an alias whose key, in one of its indexes, has the given values. */
  public record Reach(int alias, int index, List<Expression> key) {}

  /** Gives an alias each row in turn that passes the test. */
  public record Step(Reach rows, Test test) {}

  /** What is tested as soon as the rows that it reads are known. */
  public record Test(@Nullable Expression condition, List<Absence> absences) {}

  /** A gap, which must hold none of the rows that satisfy the condition. */
  public record Absence(Branch.Gap gap, Reach rows, @Nullable Expression condition) {}

  /** Whether its steps give the matches in the order in which they are published. */
  public boolean isInFromOrder() {
    return IntStream.range(1, steps.size())
        .allMatch(step -> steps.get(step - 1).rows().alias() < steps.get(step).rows().alias());
  }
}
