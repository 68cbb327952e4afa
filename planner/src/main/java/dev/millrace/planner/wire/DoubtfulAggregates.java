package dev.millrace.planner.wire;

import dev.millrace.model.Schema;
import dev.millrace.model.plan.Operator;
import dev.millrace.planner.bind.Problems;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Warns of an aggregate that counts every update of another aggregate as a row of its own. */
final class DoubtfulAggregates {
  private DoubtfulAggregates() {}

  /** The parts come upstream first. */
  static void warn(
      List<Part> parts, DefaultKeys keys, Map<String, Schema> schemas, Problems problems) {
    Set<String> updates = new HashSet<>();
    for (Part part : parts) {
      Operator operator = part.operator();
      if (operator instanceof Operator.Aggregate aggregate
          && aggregate.source().window() == null
          && updates.contains(aggregate.source().channel())) {
        String channel = aggregate.source().channel();
        Schema schema = Objects.requireNonNull(schemas.get(channel));
        String key =
            keys.of(channel).stream()
                .map(column -> schema.column(column).name())
                .collect(Collectors.joining(", "));
        problems.warn(
            "aggregate-of-updates",
            part.span(),
            "these rows are the updates of another aggregate, and each of them is counted, not only the latest",
            "to aggregate the latest values, add KEEP LAST PER "
                + (key.isEmpty() ? "the columns that the other query groups by" : key));
      }
      if (publishesUpdates(operator, updates)) {
        updates.addAll(operator.destinations());
      }
    }
  }

  private static boolean publishesUpdates(Operator operator, Set<String> updates) {
    if (operator instanceof Operator.Join join) {
      return join.grouping() != null
          && join.sources().stream().allMatch(source -> source.window() != null);
    }
    if (operator instanceof Operator.Aggregate aggregate) {
      // What an aggregate in SQL returns from a stream are events, not new values of one result.
      return aggregate.source().window() != null
          || aggregate.grouping().aggregates().stream().allMatch(call -> call.routine() == null);
    }
    return ((operator instanceof Operator.Select || operator instanceof Operator.Branch)
        && updates.contains(operator.sources().get(0).channel()));
  }
}
