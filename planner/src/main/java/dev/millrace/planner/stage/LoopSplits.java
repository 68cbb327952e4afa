package dev.millrace.planner.stage;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Channel.Reader;
import dev.millrace.model.plan.Operator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The splits of a loop: those in which a row that goes round it never leaves its task. */
final class LoopSplits implements Splits {
  private final Flow flow;
  private final Map<String, Splits> members = new LinkedHashMap<>();
  private final List<Split> named;

  LoopSplits(List<Operator> loop, Flow flow) {
    this.flow = flow;
    loop.forEach(operator -> members.put(operator.id(), Splits.of(operator, flow)));
    // A split of the loop is one of each member, so the first member that names any will do.
    named =
        members.entrySet().stream()
            .filter(member -> !member.getValue().named().isEmpty())
            .limit(1)
            .flatMap(
                member ->
                    member.getValue().named().stream().map(split -> spread(member.getKey(), split)))
            .filter(Objects::nonNull)
            .toList();
  }

  @Override
  public @Nullable Split by(Reader inlet, Expression key) {
    Split first = Objects.requireNonNull(members.get(inlet.operator())).by(inlet, key);
    return first == null ? null : spread(inlet.operator(), first);
  }

  @Override
  public List<Split> named() {
    return named;
  }

  @Override
  public String obstacle() {
    return "no key is kept all round its loop";
  }

  /** Follows one member's split round the loop. */
  private @Nullable Split spread(String start, Split first) {
    Map<String, Split> chosen = new LinkedHashMap<>(Map.of(start, first));
    Map<Reader, Expression> keys = new LinkedHashMap<>();
    Map<String, Set<Expression>> carried = new LinkedHashMap<>();
    Deque<String> waiting = new ArrayDeque<>(List.of(start));
    while (!waiting.isEmpty()) {
      String id = waiting.remove();
      Split split = Objects.requireNonNull(chosen.get(id));
      keys.putAll(split.keys());
      for (String channel : flow.operator(id).destinations()) {
        Set<Expression> values = split.carriedInto(channel);
        carried.merge(channel, values, Provenance::common);
        for (Reader reader : flow.readers(channel)) {
          if (members.containsKey(reader.operator()) && !follow(reader, values, chosen, waiting)) {
            return null;
          }
        }
      }
    }
    return new Split(keys, carried);
  }

  /** Whether a member can be split by one of the values that reach it. */
  private boolean follow(
      Reader reader, Set<Expression> values, Map<String, Split> chosen, Deque<String> waiting) {
    Split earlier = chosen.get(reader.operator());
    if (earlier != null) {
      Expression key = earlier.keys().get(reader);
      return key != null && values.contains(key);
    }
    for (Expression value : values) {
      Split split = Objects.requireNonNull(members.get(reader.operator())).by(reader, value);
      if (split != null) {
        chosen.put(reader.operator(), split);
        waiting.add(reader.operator());
        return true;
      }
    }
    return false;
  }
}
