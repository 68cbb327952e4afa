package dev.millrace.engine.task;

import dev.millrace.engine.order.Position;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Stage;
import dev.millrace.state.PagedMap;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.RowCodec;
import java.util.Objects;

/**
 * Accepted rows of an input partition that cannot go on yet, by position: those within OUT OF ORDER
 * DELAY, and those that came when the task was out of budget.
 */
final class HeldRows {
  private final Single<PagedMap> rows;
  private final RowCodec codec;
  private final ByteWriter scratch = new ByteWriter();
  private final Position first = new Position();
  private boolean empty;

  HeldRows(TaskParts task, Input input) {
    Stage stage = task.setup().stage();
    rows = task.state().owner("$held").map("r");
    codec = new RowCodec(input.schema().types(), Objects.requireNonNull(stage.feed()).columns());
    findFirst();
  }

  boolean isEmpty() {
    return empty;
  }

  /** The position of the earliest row, if there is one. */
  Position first() {
    return first;
  }

  void add(Position position, Row row) {
    byte[] key = keyOf(position);
    scratch.clear();
    codec.write(row, scratch);
    rows.edit().put(key, scratch.toBytes());
    if (empty || position.compareEvents(first) < 0) {
      first.set(position);
      empty = false;
    }
  }

  Row removeFirst() {
    byte[] value = Objects.requireNonNull(rows.edit().remove(keyOf(first)));
    findFirst();
    return codec.read(new ByteReader(value));
  }

  private void findFirst() {
    empty = rows.get().isEmpty();
    if (!empty) {
      ByteReader key = new ByteReader(rows.get().first().key());
      first.set(key.readSortableLong(), key.readLong(), key.readLong());
    }
  }

  private byte[] keyOf(Position position) {
    scratch.clear();
    scratch.writeSortableLong(position.time());
    scratch.writeLong(position.rank());
    scratch.writeLong(position.offset());
    return scratch.toBytes();
  }
}
