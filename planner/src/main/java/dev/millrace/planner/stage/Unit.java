package dev.millrace.planner.stage;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Channel.Reader;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.model.query.OutputClause;
import java.util.List;
import java.util.Set;

/**
 * What is placed as a whole: a loop, or an operator that is in none.
 *
 * @param inlets all ports of its operators
 * @param leading the first of them that triggers, or else the first
 * @param best its named splits that broadcast least
 * @param keyedInlets how many inlets those do not broadcast
 */
record Unit(
    List<Operator> operators,
    List<Reader> inlets,
    Reader leading,
    Splits splits,
    Kind kind,
    List<Split> best,
    int keyedInlets) {

  /** How it can be divided among tasks. */
  enum Kind {
    /** It remembers nothing, and runs wherever its rows are. */
    STATELESS,
    /** Its rows may be dealt out in any way. */
    FREE,
    KEYED,
    ONE_TASK
  }

  /** A value that no operator names: what can be split by it can be split by anything. */
  private static final Expression ANYTHING =
      new Expression.Slot(Expression.Area.LOCAL, 0, Type.LONG);

  static Unit of(List<Operator> group, Flow flow) {
    List<Reader> inlets = group.stream().flatMap(member -> flow.inlets(member).stream()).toList();
    Reader leading =
        inlets.stream()
            .filter(inlet -> flow.port(inlet).triggers())
            .findFirst()
            .orElse(inlets.get(0));
    boolean loop = flow.isLoop(group);
    Splits splits = loop ? new LoopSplits(group, flow) : Splits.of(group.get(0), flow);
    List<Split> best = widest(splits.named());
    if (!best.isEmpty()) {
      int keyed = best.get(0).keys().size();
      return new Unit(group, inlets, leading, splits, Kind.KEYED, best, keyed);
    }
    Kind kind = Kind.ONE_TASK;
    if (flow.port(leading).role() == Port.Role.ROWS && splits.by(leading, ANYTHING) != null) {
      kind = isStateless(group.get(0)) ? Kind.STATELESS : Kind.FREE;
    }
    return new Unit(group, inlets, leading, splits, kind, best, 1);
  }

  static boolean isStateless(Operator operator) {
    if (operator instanceof Operator.Select select) {
      OutputClause output = select.results().output();
      return select.source().window() == null
          && select.lookups().isEmpty()
          && select.cells().isEmpty()
          && (output == null || output.rule() instanceof OutputClause.OnArrival);
    }
    return (operator instanceof Operator.Branch && operator.cells().isEmpty())
        || (operator instanceof Operator.Sink sink && sink.key().isEmpty());
  }

  List<String> destinations() {
    return operators.stream().flatMap(member -> member.destinations().stream()).distinct().toList();
  }

  private static List<Split> widest(List<Split> splits) {
    Set<Reader> keyed = Set.of();
    for (Split split : splits) {
      keyed = split.keys().size() > keyed.size() ? split.keys().keySet() : keyed;
    }
    Set<Reader> widest = keyed;
    return splits.stream().filter(split -> split.keys().keySet().equals(widest)).toList();
  }
}
