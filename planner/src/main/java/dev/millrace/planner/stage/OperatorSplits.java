package dev.millrace.planner.stage;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Channel.Reader;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.model.window.Edit;
import dev.millrace.model.window.Window;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The splits of one operator. Each starts from a value of its leading source, which is the stream
 * of a join that has one and otherwise the first, and reaches the others through the join's ties.
 */
final class OperatorSplits implements Splits {
  private final Operator operator;
  private final List<Port> ports;
  private final Outcome outcome;
  private final List<List<Need>> sourceNeeds = new ArrayList<>();
  private final @Nullable JoinTies ties;
  private final int leading;
  private final List<Split> named;

  OperatorSplits(Operator operator, Flow flow) {
    this.operator = operator;
    ports = flow.ports(operator);
    outcome = Outcome.of(operator, flow);
    ties = JoinTies.of(operator);
    leading = ports.stream().filter(Port::triggers).mapToInt(Port::source).findFirst().orElse(0);
    for (int source = 0; source < operator.sources().size(); source++) {
      sourceNeeds.add(Need.ofSource(operator, source));
    }
    named =
        namedValues().stream()
            .filter(value -> Provenance.soleSource(value) == leading)
            .map(value -> byLeading(Expressions.onSource(value, 0)))
            .filter(Objects::nonNull)
            .toList();
  }

  @Override
  public @Nullable Split by(Reader inlet, Expression key) {
    Port port = ports.get(inlet.port());
    if (port.role() == Port.Role.ROWS && port.source() == leading) {
      return byLeading(key);
    }
    return named.stream()
        .filter(split -> key.equals(split.keys().get(inlet)))
        .findFirst()
        .orElse(null);
  }

  @Override
  public List<Split> named() {
    return named;
  }

  @Override
  public String obstacle() {
    List<Need> needs = new ArrayList<>(outcome.needs());
    Set<String> parts = new LinkedHashSet<>();
    for (Port port : ports) {
      if (port.triggers() && port.role() == Port.Role.ROWS) {
        needs.addAll(sourceNeeds.get(port.source()));
      } else if (port.triggers()) {
        parts.add("the edits of " + operator.sources().get(port.source()).alias());
      }
    }
    for (Need need : needs) {
      if (need.keys().isEmpty()) {
        return need.what() + " has no key";
      }
      parts.add(need.what());
    }
    if (ties != null) {
      parts.add("the equalities of the join");
    }
    return "no column fits " + String.join(" and ", parts);
  }

  private Set<Expression> namedValues() {
    Set<Expression> values = new LinkedHashSet<>(ties == null ? List.of() : ties.starts());
    if (ties != null) {
      ties.starts().forEach(start -> values.addAll(ties.tiedTo(start)));
    }
    outcome.needs().forEach(need -> values.addAll(need.keys()));
    if (!sourceNeeds.isEmpty()) {
      Stream<Expression> needed =
          sourceNeeds.get(leading).stream().flatMap(need -> need.keys().stream());
      Stream<Expression> edited =
          edits(leading).stream()
              .flatMap(edit -> Equality.in(edit.where()).stream())
              .map(Equality::from)
              .filter(value -> Provenance.soleSource(value) == 0);
      Stream.concat(needed, edited)
          .forEach(value -> values.add(Expressions.onSource(value, leading)));
    }
    return values;
  }

  private @Nullable Split byLeading(Expression key) {
    Expression value = Expressions.onSource(key, leading);
    Map<Reader, Expression> keys = keysOfSource(leading, key);
    if (keys == null) {
      return null;
    }
    Set<Expression> inResults = new LinkedHashSet<>();
    if (ties == null || !leadsWindows() || ties.isInEveryResult(value)) {
      inResults.add(value);
    }
    if (ties != null) {
      Set<Expression> tied = tiedValues(ties, value);
      keys.putAll(keysOfOthers(tied, ties.allOrNothing(leading)));
      tied.stream().filter(ties::isInEveryResult).forEach(inResults::add);
    }
    for (int port = 0; port < ports.size(); port++) {
      if (ports.get(port).triggers() && !keys.containsKey(new Reader(operator.id(), port))) {
        return null;
      }
    }
    boolean met = outcome.needs().stream().allMatch(need -> need.isMetByAny(inResults));
    return met ? new Split(keys, carried(inResults)) : null;
  }

  private boolean leadsWindows() {
    return operator instanceof Operator.Slice || operator.sources().get(leading).window() != null;
  }

  private Set<Expression> tiedValues(JoinTies joinTies, Expression value) {
    if (!joinTies.allOrNothing(leading) || leading == 0) {
      return joinTies.tiedTo(value);
    }
    return joinTies.starts().stream()
        .filter(start -> Provenance.soleSource(start) == 0)
        .map(joinTies::tiedTo)
        .filter(tied -> tied.contains(value))
        .findFirst()
        .orElse(Set.of(value));
  }

  private Map<Reader, Expression> keysOfOthers(Set<Expression> tied, boolean allOrNothing) {
    Map<Reader, Expression> keys = new LinkedHashMap<>();
    for (int source = 0; source < sourceNeeds.size(); source++) {
      Map<Reader, Expression> ofSource = source == leading ? Map.of() : firstFit(source, tied);
      if (ofSource != null) {
        keys.putAll(ofSource);
      } else if (allOrNothing) {
        return Map.of();
      }
    }
    return keys;
  }

  private @Nullable Map<Reader, Expression> firstFit(int source, Set<Expression> tied) {
    return tied.stream()
        .filter(value -> Provenance.soleSource(value) == source)
        .map(value -> keysOfSource(source, Expressions.onSource(value, 0)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  /** The keys of a source's rows and edits, if its window can be divided by the value. */
  private @Nullable Map<Reader, Expression> keysOfSource(int source, Expression key) {
    if (!sourceNeeds.get(source).stream().allMatch(need -> need.keys().contains(key))) {
      return null;
    }
    Map<Reader, Expression> keys = new LinkedHashMap<>();
    for (int index = 0; index < ports.size(); index++) {
      Port port = ports.get(index);
      if (port.source() == source && port.role() == Port.Role.ROWS) {
        keys.put(new Reader(operator.id(), index), key);
      } else if (port.source() == source && port.role() == Port.Role.EDIT) {
        Expression ofTrigger = EditKeys.ofTrigger(edits(source).get(port.index()), key);
        if (ofTrigger == null) {
          return null;
        }
        keys.put(new Reader(operator.id(), index), ofTrigger);
      }
    }
    return keys;
  }

  private List<Edit> edits(int source) {
    Window window = operator.sources().get(source).window();
    return window == null ? List.of() : window.edits();
  }

  private Map<String, Set<Expression>> carried(Collection<Expression> values) {
    Map<String, Set<Expression>> carried = new LinkedHashMap<>();
    for (Outcome.Made made : outcome.made()) {
      carried.merge(made.into(), Provenance.through(made.items(), values), Provenance::common);
    }
    return carried;
  }
}
