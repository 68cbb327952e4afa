package dev.millrace.planner.stage;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Channel.Reader;
import dev.millrace.model.plan.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ways to divide an operator or a loop. */
interface Splits {
  static Splits of(Operator operator, Flow flow) {
    return operator instanceof Operator.Match match
        ? new MatchSplits(match, flow)
        : new OperatorSplits(operator, flow);
  }

  /** The split in which this port's rows are divided by this value, if there is one. */
  @Nullable Split by(Reader inlet, Expression key);

  /** The splits by values that its own clauses name. */
  List<Split> named();

  /** Why it must be one task, if it has no split. */
  String obstacle();
}
