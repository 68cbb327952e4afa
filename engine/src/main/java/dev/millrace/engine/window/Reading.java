package dev.millrace.engine.window;

import dev.millrace.engine.operator.Phase;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Lookup;
import dev.millrace.model.query.Source;
import java.util.List;

/**
 * How an operator reads one of its sources.
 *
 * @param index the source's place in FROM
 * @param phase TIMER if the window triggers the operator, else DROP
 * @param columns those that it needs of a row that leaves or comes back
 * @param ages whether it needs {@link HeldRow#age()}
 * @param slots the operator's LOOKUP slots, of which the window fills those of its source
 */
public record Reading(
    Operator operator, int index, Phase phase, List<Integer> columns, boolean ages, Row slots) {
  /** A reading by an operator that has no lookups. */
  public Reading(Operator operator, int index, Phase phase, List<Integer> columns, boolean ages) {
    this(operator, index, phase, columns, ages, new Row(0));
  }

  Source source() {
    return operator.sources().get(index);
  }

  /** Those of all the operator's sources, in the order of their slots. */
  List<Lookup> lookups() {
    return operator instanceof Operator.Query query ? query.lookups() : List.of();
  }
}
