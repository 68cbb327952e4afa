package dev.millrace.model.pattern;

import dev.millrace.model.expression.Expression;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a match is. Its expressions, and the results made of a match, number their rows by the
 * rule's own aliases or variables, of which several may come from one source of the operator.
 */
public sealed interface MatchRule permits RowPattern, RowSequence {
  /** The source of the operator from which a row of a match comes. */
  int sourceOf(int row);

  /** All that it computes. */
  Stream<Expression> expressions();

  /** The values by which the search can be divided. */
  List<MatchKey> keys();

  /** Whether its matches are published by a timer rather than by a row. */
  boolean endsInAbsence();

  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of rule. */
  interface Visitor<R> {
    R pattern(RowPattern pattern);

    R sequence(RowSequence sequence);
  }
}
