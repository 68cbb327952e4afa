package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Port;
import dev.millrace.model.plan.Route;
import dev.millrace.model.plan.Stage;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Window;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the sources in one task whose windows always hold the same rows, and can be one. */
public final class Twins {
  private Twins() {}

  /** A source of an operator. */
  record Twin(Operator operator, int index) {
    String name() {
      return operator.id() + "/" + index;
    }

    Source source() {
      return operator.sources().get(index);
    }
  }

  /** A route by which rows reach one of a source's ports. */
  private record Way(Port.Role role, int index, String stage, Route route) {}

  public static boolean exist(Operator operator, int index, OperatorContext context) {
    return Sharing.of(operator, index, context) != null;
  }

  /** The sources of the task that could share a window, in the order of their names. */
  static List<Twin> candidates(OperatorContext context) {
    Set<String> inTask = new HashSet<>(context.stage().operators());
    List<Twin> sources = new ArrayList<>();
    for (Operator operator : context.plan().program().operators()) {
      for (int index = 0;
          inTask.contains(operator.id()) && index < operator.sources().size();
          index++) {
        sources.add(new Twin(operator, index));
      }
    }
    return sources.stream()
        .filter(Twins::canShare)
        .sorted(Comparator.comparing(Twin::name))
        .toList();
  }

  /** Sorts candidates into groups of twins, each in their order. */
  static Collection<List<Twin>> among(List<Twin> candidates, Plan plan) {
    return candidates.stream()
        .collect(
            Collectors.groupingBy(
                twin ->
                    List.of(twin.source().channel(), Windows.of(twin.source()), ways(twin, plan))))
        .values();
  }

  /**
   * A reader hears of a step after the shared window has taken it, and perhaps later ones, so it
   * must not look into the window. And its notes are worked out again, so they must be pure.
   */
  static boolean canShare(Twin twin) {
    Window window = Windows.of(twin.source());
    Operator operator = twin.operator();
    if (!Windows.losesRows(window)
        || (operator instanceof Operator.Aggregate && Windows.losesAllOrNothing(window))
        || (operator instanceof Operator.Publish publish && Windows.onlyOverwrites(publish))
        || (operator instanceof Operator.Query query && !query.lookups().isEmpty())) {
      return false;
    }
    return noted(operator).stream().allMatch(Expressions::isPure);
  }

  private static List<Expression> noted(Operator operator) {
    List<Expression> noted = new ArrayList<>();
    if (operator instanceof Operator.Select select) {
      noted.addAll(Expressions.conjuncts(select.where()));
      noted.addAll(select.groupBy());
    } else if (operator instanceof Operator.Aggregate aggregate) {
      noted.addAll(Expressions.conjuncts(aggregate.where()));
      noted.addAll(aggregate.grouping().keys());
      for (AggregateCall call : aggregate.grouping().aggregates()) {
        noted.addAll(call.arguments());
        noted.addAll(Expressions.conjuncts(call.filter()));
      }
    }
    return noted;
  }

  /** Readers on the same routes get the same rows and columns, with no commit between them. */
  private static List<Way> ways(Twin twin, Plan plan) {
    List<Way> ways = new ArrayList<>();
    List<Port> ports = twin.operator().ports();
    for (int number = 0; number < ports.size(); number++) {
      Port port = ports.get(number);
      if (port.role() == Port.Role.CELL || port.source() != twin.index()) {
        continue;
      }
      Channel.Reader reader = new Channel.Reader(twin.operator().id(), number);
      int ordinal = plan.program().channel(port.channel()).readers().indexOf(reader);
      for (Stage stage : plan.stages()) {
        for (Route route : stage.routes()) {
          if (route.channel().equals(port.channel()) && route.readers().contains(ordinal)) {
            ways.add(new Way(port.role(), port.index(), stage.id(), route));
          }
        }
      }
    }
    return ways;
  }
}
