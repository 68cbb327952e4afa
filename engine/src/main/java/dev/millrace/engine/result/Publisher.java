package dev.millrace.engine.result;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.model.query.Results;

/**
 * The end of a query. Its operator hands it a scope for each result, in the order that the language
 * gives; the scope is read at once and may then be reused. It keeps its own state and timers.
 *
 * <p>{@code arrival} says that the result is for an arriving row that satisfies WHERE, or for that
 * row's group.
 */
public interface Publisher {
  /** For a query whose timers, if it has any, drop rows from windows. */
  static Publisher of(Results results, OperatorContext context) {
    return of(results, context, Phase.TIMER);
  }

  /** For a query that calls {@link #publishDue} in the given phase. */
  static Publisher of(Results results, OperatorContext context, Phase phase) {
    return results.output() == null && !results.selection().comparesResults()
        ? new PlainPublisher(results, context)
        : new ClausePublisher(results, context, phase);
  }

  /**
   * Computes one result of a delivered row. It returns false once there are more than {@code
   * results-per-row}: that is reported, none of them is published, and the caller may stop adding.
   */
  boolean add(Scope scope, boolean arrival);

  /** Publishes what was added, if anything. Call it when the operator's state is whole again. */
  void publish();

  /** The same as {@link #add} and {@link #publish}, for a delivered row with one result. */
  default void publishOnly(Scope scope, boolean arrival) {
    add(scope, arrival);
    publish();
  }

  /**
   * Takes one result of a timer. It is published before the call returns, unless a clause holds it
   * back; the publisher's own timers then see to it, and the caller has nothing more to do.
   *
   * @param order as for {@code Outlet}; ascending within one timer's instant, and not changed later
   */
  void publishDue(Scope scope, byte[] order);

  /** Whether {@link #endGroup} matters, which it does only under OUTPUT ALL. */
  default boolean followsGroups() {
    return false;
  }

  /**
   * Says that a group has emptied, silently too, or now fails HAVING. If it has a last result, hand
   * that over first. It publishes nothing.
   *
   * @param scope has the group's KEY slots or, in a query without aggregates, one of its rows
   */
  default void endGroup(Scope scope) {}

  /** The same, given the group's GROUP BY values as {@code KeyCodec} writes them. */
  default void endGroup(byte[] key) {}
}
