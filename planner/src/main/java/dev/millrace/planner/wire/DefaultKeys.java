package dev.millrace.planner.wire;

import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The columns that the rows of each channel are split by, as far as the text says: a query's GROUP
 * BY, else its PER, and for one that keeps no state whatever its source is split by. They never
 * depend on how a plan is laid out, because consumers rely on the keys of a topic.
 */
final class DefaultKeys {
  private final Map<String, List<Integer>> keys = new HashMap<>();
  private final Map<String, Schema> schemas;

  /** The parts come upstream first. */
  DefaultKeys(List<Input> inputs, List<Part> parts, Map<String, Schema> schemas) {
    this.schemas = schemas;
    inputs.forEach(input -> keys.put(input.channel(), input.partitionedBy()));
    parts.forEach(this::add);
  }

  /** None unless all its writers select all their columns, in the same places. */
  List<Integer> of(String channel) {
    return keys.getOrDefault(channel, List.of());
  }

  private void add(Part part) {
    Operator operator = part.operator();
    if (operator instanceof Operator.Query query) {
      write(query.results().into(), selected(part, query.results().selection().items()));
    } else if (operator instanceof Operator.Removed removed) {
      write(removed.into(), selected(part, removed.items()));
    } else if (operator instanceof Operator.Branch branch) {
      branch.arms().forEach(arm -> write(arm.into(), selected(part, arm.items())));
    } else if (operator instanceof Operator.Backlog backlog) {
      write(backlog.into(), of(backlog.source().channel()));
    } else {
      operator.destinations().forEach(channel -> write(channel, List.of()));
    }
  }

  private void write(String channel, List<Integer> key) {
    keys.merge(
        channel,
        key,
        (earlier, later) -> Set.copyOf(earlier).equals(Set.copyOf(later)) ? earlier : List.of());
  }

  private List<Integer> selected(Part part, List<Expression> items) {
    List<Expression> plain = items.stream().map(DefaultKeys::withoutWidening).toList();
    List<Expression> splitBy =
        part.splitBy() != null
            ? part.splitBy()
            : keyOfSource(part.operator().sources().get(0).channel());
    List<Integer> columns =
        splitBy.stream().map(DefaultKeys::withoutWidening).map(plain::indexOf).distinct().toList();
    return columns.contains(-1) ? List.of() : columns;
  }

  private List<Expression> keyOfSource(String channel) {
    Schema schema = Objects.requireNonNull(schemas.get(channel));
    return of(channel).stream()
        .<Expression>map(column -> new Expression.Field(0, column, schema.column(column).type()))
        .toList();
  }

  private static Expression withoutWidening(Expression value) {
    return value instanceof Expression.Call call
            && call.function() == Builtin.CAST
            && call.type().isNumber()
            && call.arguments().get(0).type() != Type.FLOAT
            && call.arguments().get(0).type().isNumber()
        ? call.arguments().get(0)
        : value;
  }
}
