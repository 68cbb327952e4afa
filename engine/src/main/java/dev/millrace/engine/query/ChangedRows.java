package dev.millrace.engine.query;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Outlet;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.window.Columns;
import dev.millrace.engine.window.HeldRow;
import dev.millrace.engine.window.Reading;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.engine.window.WindowListener;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Mirroring;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.state.Codecs;
import dev.millrace.state.Single;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Publishes every change of a MASTER window, as {@link Mirroring} describes. It is one task. */
final class ChangedRows implements RunningOperator, WindowListener {
  private final List<Port> ports;
  private final int width;
  private final OperatorContext context;
  private final Outlet outlet;
  private final RunningWindow window;

  /** How many records it has published, which also orders those of one timer. */
  private final Single<Long> published;

  /** By row id. */
  private final Table<Long> slots;

  /** The slots that the step under way has emptied, and that an arrival may yet take. */
  private final Deque<Long> vacated = new ArrayDeque<>();

  private final ByteWriter key = new ByteWriter();

  ChangedRows(Operator.Removed plan, OperatorContext context) {
    this.context = context;
    ports = plan.ports();
    width = plan.items().size();
    outlet = context.outlet(plan.into());
    published = context.state().single("n", Codecs.LONG, () -> 0L);
    slots = context.state().table("s", Codecs.LONG);
    window =
        new RunningWindow(
            new Reading(plan, 0, Phase.TIMER, Columns.of(0, plan.items()), false), this, context);
  }

  @Override
  public void accept(int port, Row row) {
    window.accept(ports.get(port), row);
    finishExpiry();
  }

  @Override
  public void arrived(HeldRow row, boolean kept) {
    if (kept) {
      returned(row);
    }
  }

  @Override
  public void returned(HeldRow row) {
    // The count rises with every record, so no slot has had this number.
    long slot = vacated.isEmpty() ? published.get() : vacated.remove();
    slots.insert(keyOf(row), slot);
    publish(slot, row.row());
  }

  @Override
  public void removed(HeldRow row, boolean due) {
    vacated.add(Objects.requireNonNull(slots.get(keyOf(row))));
    slots.remove(keyOf(row));
  }

  @Override
  public void expiryPaused() {
    finishExpiry();
  }

  @Override
  public boolean finishExpiry() {
    while (!vacated.isEmpty()) {
      publish(vacated.remove(), null);
    }
    return true;
  }

  private void publish(long slot, @Nullable Row row) {
    if (published.get() == 0 && slot != Mirroring.RESET) {
      publish(Mirroring.RESET, new Row(width));
    }
    Row change = new Row(width + 2);
    for (int column = 0; row != null && column < width; column++) {
      change.copy(column, row, column);
    }
    change.setLong(width, slot);
    change.setBoolean(width + 1, row == null);
    change.setTime(context.trigger().now());
    long ordinal = published.get();
    published.set(ordinal + 1);
    outlet.publish(change, ordinal);
  }

  private ByteWriter keyOf(HeldRow row) {
    key.clear();
    key.writeLong(row.id());
    return key;
  }
}
