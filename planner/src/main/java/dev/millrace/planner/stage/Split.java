package dev.millrace.planner.stage;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Channel.Reader;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * One value by which the work of an operator or a loop can be divided among tasks without changing
 * its meaning. A key is a list of these.
 *
 * @param keys how each port's row gives the value; the ports left out must be broadcast
 * @param carried for each destination, the expressions over its rows that still give the value
 */
record Split(Map<Reader, Expression> keys, Map<String, Set<Expression>> carried) {
  Set<Expression> carriedInto(String channel) {
    return carried.getOrDefault(channel, Set.of());
  }

  /** The values of a key on one port; none if the port is broadcast in any of its parts. */
  static List<Expression> keyOf(Reader inlet, List<Split> key) {
    return key.stream().allMatch(part -> part.keys().containsKey(inlet))
        ? key.stream().map(part -> Objects.requireNonNull(part.keys().get(inlet))).toList()
        : List.of();
  }
}
