package dev.millrace.engine.source;

import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Outlet;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.operator.Timer;
import dev.millrace.engine.result.Ticker;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.window.Schedule;
import dev.millrace.state.Codecs;
import dev.millrace.state.Single;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** INSERT ... VALUES, at every tick or else once, as the clock starts. */
public final class ValuesOperator implements RunningOperator {
  private static final long NOT_STARTED = Long.MIN_VALUE;

  private final List<Projection> rows;
  private final Scope scope;
  private final Outlet outlet;
  private final @Nullable Schedule ticks;
  private final @Nullable Ticker ticker;
  private final Single<Long> next;
  private final Timer timer;

  public ValuesOperator(Operator.Values plan, OperatorContext context) {
    rows = plan.rows().stream().map(context.compiler()::projection).toList();
    scope = context.newScope(0);
    outlet = context.outlet(plan.into());
    ticks = plan.ticks();
    ticker = ticks == null ? null : new Ticker(ticks, context);
    next = context.state().single("next", Codecs.LONG, () -> NOT_STARTED);
    timer = context.timer(ticks == null ? Phase.STARTUP : Phase.TIMER, 0, this::fire);
    timer.setRepeating(ticks != null);
    if (next.get() != NOT_STARTED) {
      timer.set(next.get());
    }
  }

  /** Takes a START row. The clock reaches the instant at which it starts, so a tick there fires. */
  @Override
  public void accept(int port, Row start) {
    if (next.get() == NOT_STARTED) {
      await(ticks == null ? start.time() : ticks.after(start.time() - 1));
    }
  }

  private void fire(long time) {
    long kept = ticker == null ? time : ticker.firstToFire(time);
    if (kept > time) {
      await(kept);
      return;
    }
    await(ticks == null ? Timer.NEVER : ticks.after(time));
    List<Row> results = rows.stream().map(row -> row.apply(scope)).toList();
    for (int i = 0; i < results.size(); i++) {
      outlet.publish(results.get(i), i);
    }
  }

  private void await(long time) {
    next.set(time);
    timer.set(time);
  }
}
