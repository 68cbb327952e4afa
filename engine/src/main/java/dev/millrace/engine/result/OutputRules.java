package dev.millrace.engine.result;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Outlet;
import dev.millrace.model.Row;
import dev.millrace.model.query.OutputClause;
import dev.millrace.state.Codec;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import java.util.function.BiConsumer;

/**
 * Builds the running form of each OUTPUT rule.
 *
 * @param ticked takes the results of a tick, which ORDER BY and its like have yet to see
 */
record OutputRules(
    OperatorContext context,
    StateOwner state,
    Codec<Row> rows,
    Outlet outlet,
    BiConsumer<Result, byte[]> ticked)
    implements OutputClause.Visitor<OutputRule> {
  @Override
  public OutputRule ticks(OutputClause.Ticks ticks) {
    return new TickRule(ticks, context, state, Result.codec(rows), ticked);
  }

  @Override
  public OutputRule byTime(OutputClause.ByTime rule) {
    if (rule.micros() <= 0) {
      return (result, order) -> result.row();
    }
    return rule.form() == OutputClause.Form.AFTER
        ? new DelayRule(rule.micros(), context, state, rows, outlet)
        : new SilenceRule(rule.micros(), context, state);
  }

  @Override
  public OutputRule byRows(OutputClause.ByRows rule) {
    long count = rule.count();
    return switch (rule.form()) {
      case EVERY -> new CycleRule(count - 1, count - 1, state);
      case FIRST_WITHIN -> new CycleRule(0, count, state);
      case AFTER -> new LagRule(count, state, rows);
    };
  }

  @Override
  public OutputRule onArrival() {
    return (result, order) -> result.arrival() ? result.row() : null;
  }

  @Override
  public OutputRule onChange() {
    Table<Row> previous = state.table("previous", rows);
    return (result, order) -> {
      Row before = previous.get(result.group());
      if (before != null && before.sameValues(result.row())) {
        return null;
      }
      previous.put(result.group(), result.row());
      return result.row();
    };
  }
}
