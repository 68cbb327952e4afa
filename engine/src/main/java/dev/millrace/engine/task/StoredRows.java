package dev.millrace.engine.task;

import dev.millrace.engine.order.Position;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Lineage;
import dev.millrace.state.PagedMap;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.RowCodec;
import java.util.List;
import java.util.Objects;

/**
 * The {@link HeldRows} that are in the task's state. They outlive a redeploy, so their stored form
 * has neither the place of their input nor only the columns in use.
 */
final class StoredRows {
  private final Single<PagedMap> rows;
  private final RowCodec codec;
  private final ByteWriter scratch = new ByteWriter();
  private final Position first = new Position();
  private boolean empty;

  private final Schema schema;
  private final long inputRank;
  private final int revision;
  private final List<Lineage.FormerSchema> formerSchemas;

  StoredRows(TaskParts task, Input input, long inputRank) {
    Lineage lineage = task.setup().plan().lineage();
    this.inputRank = inputRank;
    rows = task.state().owner("$held").map("r");
    schema = input.schema();
    codec = new RowCodec(schema.types());
    revision = lineage.revision();
    formerSchemas =
        lineage.seat(task.setup().stage().id()).map(Lineage.Seat::formerSchemas).orElse(List.of());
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
    scratch.writeCount(revision);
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
    ByteReader in = new ByteReader(value);
    int written = in.readSize();
    for (int i = 0; written != revision && i < formerSchemas.size(); i++) {
      if (written <= formerSchemas.get(i).until()) {
        return convert(in, formerSchemas.get(i).schema());
      }
    }
    return codec.read(in);
  }

  /** A column that the row was not read with is NULL. */
  private Row convert(ByteReader in, Schema former) {
    Row old = new RowCodec(former.types()).read(in);
    Row row = new Row(schema.size());
    for (int column = 0; column < schema.size(); column++) {
      int from = former.indexOf(schema.column(column).name());
      Type type = schema.column(column).type();
      Type was = from < 0 ? null : former.column(from).type();
      if (was == type || (was == Type.INTEGER && type == Type.LONG)) {
        row.copy(column, old, from);
      } else {
        row.setNull(column);
      }
    }
    return row;
  }

  private void findFirst() {
    empty = rows.get().isEmpty();
    if (!empty) {
      ByteReader key = new ByteReader(rows.get().first().key());
      first.set(key.readSortableLong(), key.readLong() | inputRank, key.readLong());
    }
  }

  private byte[] keyOf(Position position) {
    scratch.clear();
    scratch.writeSortableLong(position.time());
    scratch.writeLong(position.rank() ^ inputRank);
    scratch.writeLong(position.offset());
    return scratch.toBytes();
  }
}
