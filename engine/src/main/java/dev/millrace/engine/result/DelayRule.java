package dev.millrace.engine.result;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Outlet;
import dev.millrace.model.Row;
import dev.millrace.state.Codec;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** {@code AFTER interval}. Results leave in the order in which they were made, in any task. */
final class DelayRule implements OutputRule {
  private final OperatorContext context;
  private final Codec<Row> rows;
  private final Outlet outlet;
  private final DueQueue waiting;

  DelayRule(long delay, OperatorContext context, StateOwner state, Codec<Row> rows, Outlet outlet) {
    this.context = context;
    this.rows = rows;
    this.outlet = outlet;
    waiting = new DueQueue(delay, state.deque("delayed"), context, this::release);
  }

  @Override
  public @Nullable Row pass(Result result, byte[] order) {
    waiting.add(
        result.row().time(),
        out -> {
          rows.write(result.row(), out);
          out.writeBytes(Bytes.concat(context.age(), order));
        });
    return null;
  }

  private void release(ByteReader record) {
    Row row = rows.read(record);
    row.setTime(context.trigger().now());
    outlet.publish(row, record.readBytes());
  }
}
