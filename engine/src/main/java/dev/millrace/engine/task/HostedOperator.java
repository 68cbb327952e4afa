package dev.millrace.engine.task;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.engine.operator.Absorber;
import dev.millrace.engine.operator.Gate;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Outlet;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.operator.Timer;
import dev.millrace.engine.order.Position;
import dev.millrace.model.Limits;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Port;
import dev.millrace.model.plan.Stage;
import dev.millrace.state.StateOwner;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One operator in its task: the context that it is given, and the way into each of its ports. */
final class HostedOperator implements OperatorContext {
  private final Operator plan;
  private final TaskParts task;
  private final Function<String, ? extends Outlet> outlets;
  private final Trigger trigger;
  private final StateOwner state;
  private final Cells cells;
  private final RunningOperator running;

  HostedOperator(Operator plan, TaskParts task, Function<String, ? extends Outlet> outlets) {
    this.plan = plan;
    this.task = task;
    this.outlets = outlets;
    trigger = new OperatorTrigger(task.setup(), plan, task.course(), task.counts());
    state = task.state().owner(plan.id());
    cells = new Cells(plan, task.records(), task.compiler(), new Scope(trigger, 0));
    running = plan.accept(new Operators(this, task.setup().output(), task.counts()));
  }

  Consumer<Row> port(int index) {
    Port port = plan.ports().get(index);
    if (port.role() == Port.Role.CELL) {
      return row -> cells.set(port.index(), row);
    }
    RunningOperator operator = running;
    return row -> operator.accept(index, row);
  }

  @Nullable Gate gate(int index) {
    return plan.ports().get(index).role() == Port.Role.CELL ? null : running.gate();
  }

  @Nullable Absorber absorber(@Nullable Expression filter) {
    return running.absorber(filter);
  }

  void save() {
    cells.save();
  }

  @Override
  public Schema schema(String channel) {
    return task.program().channel(channel).schema();
  }

  @Override
  public Plan plan() {
    return task.setup().plan();
  }

  @Override
  public Stage stage() {
    return task.setup().stage();
  }

  @Override
  public <T> T shared(String id, Class<T> type, Function<StateOwner, T> make) {
    return type.cast(
        task.shared().computeIfAbsent(id, absent -> make.apply(task.state().owner(id))));
  }

  @Override
  public StateOwner state() {
    return state;
  }

  @Override
  public ExpressionCompiler compiler() {
    return task.compiler();
  }

  @Override
  public Limits limits() {
    return task.setup().limits();
  }

  @Override
  public Trigger trigger() {
    return trigger;
  }

  @Override
  public Scope newScope(int sourceCount) {
    Scope scope = new Scope(trigger, sourceCount);
    scope.setArea(Area.CELL, cells.values());
    return scope;
  }

  @Override
  public Outlet outlet(String channel) {
    return outlets.apply(channel);
  }

  @Override
  public Timer timer(Phase phase, int step, Timer.Handler handler) {
    long rank = Position.rank(phase, task.program().turn(plan.id(), phase), step);
    return task.timers().add(plan.id(), rank, handler);
  }

  @Override
  public byte[] age() {
    return task.course().position.toSortable();
  }

  @Override
  public long horizon() {
    return Math.max(task.course().horizon, task.course().position.time());
  }

  @Override
  public boolean inLoop() {
    return task.program().isInLoop(plan);
  }
}
