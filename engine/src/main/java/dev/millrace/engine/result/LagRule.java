package dev.millrace.engine.result;

import dev.millrace.model.Row;
import dev.millrace.state.Codec;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteWriter;
import org.jspecify.annotations.Nullable;

/** {@code AFTER n ROWS}: each result pushes out the one that its group made n before. */
final class LagRule implements OutputRule {
  private final long count;
  private final StateOwner state;
  private final Codec<Row> rows;
  private final Table<PagedDeque> waiting;
  private final ByteWriter record = new ByteWriter();

  LagRule(long count, StateOwner state, Codec<Row> rows) {
    this.count = count;
    this.state = state;
    this.rows = rows;
    waiting = state.table("lag", state.dequeCodec());
  }

  @Override
  public @Nullable Row pass(Result result, byte[] order) {
    PagedDeque queue = waiting.edit(result.group());
    if (queue == null) {
      queue = state.newDeque();
      waiting.put(result.group(), queue);
    }
    record.clear();
    rows.write(result.row(), record);
    queue.addLast(record);
    if (queue.size() <= count) {
      return null;
    }
    Row oldest = rows.read(queue.first());
    queue.removeFirst();
    oldest.setTime(result.row().time());
    return oldest;
  }
}
