package dev.millrace.engine.task;

import dev.millrace.engine.order.TaskRecords;
import dev.millrace.engine.snapshot.CommittedState;
import dev.millrace.engine.snapshot.PublishedWindow;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Lineage;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.query.Cell;
import dev.millrace.state.StateSpace;
import dev.millrace.state.StoredTable;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.RowCodec;
import dev.millrace.state.store.ByteRanges;
import java.util.List;
import java.util.function.Consumer;

/**
 * Packs what the new operators of a plan start from, out of the state that the plan before has at
 * its cut.
 *
 * <p>A parcel has the format version, the operator that it comes from and which cell. Then comes
 * the cell's value, or rows of a named window, each as its age, its timestamp and its columns. A
 * parcel for a {@link Relocation} comes from a stage instead, and has entries of its store.
 */
public final class Seeds {
  static final int VERSION = 1;

  private static final int WHOLE_STAGE = -2;
  private static final int PARCEL_BYTES = 256 << 10;

  /** Where seeds come from. */
  record Origin(String operator, int cell) {
    static Origin of(Lineage.Move move) {
      return new Origin(move.from(), WHOLE_STAGE);
    }

    static Origin of(Lineage.Seed seed) {
      return new Origin(seed.from(), seed.cell());
    }

    ByteWriter newParcel() {
      ByteWriter parcel = new ByteWriter();
      parcel.writeByte(VERSION);
      parcel.writeString(operator);
      parcel.writeSigned(cell);
      return parcel;
    }

    static Origin read(ByteReader parcel) {
      int version = parcel.readByte();
      if (version != VERSION) {
        throw new IllegalStateException(
            "the rows that a redeploy hands over have format version %d, and this release reads %d"
                .formatted(version, VERSION));
      }
      return new Origin(parcel.readString(), (int) parcel.readSigned());
    }
  }

  private Seeds() {}

  public static void pack(Plan before, Plan after, CommittedState state, Consumer<byte[]> parcels) {
    after.lineage().moves().forEach(move -> packStage(move, before, state, parcels));
    for (Origin origin : after.lineage().seeds().stream().map(Origin::of).distinct().toList()) {
      Operator operator = before.program().operator(origin.operator());
      int stage = before.indexOf(before.lineage().home(operator.id()).orElseThrow().stage());
      if (origin.cell() != Lineage.Seed.ROWS) {
        packCell(origin, operator, stage, state, parcels);
        continue;
      }
      for (int task = 0; task < before.stages().get(stage).tasks(); task++) {
        packRows(origin, stage, task, state, parcels);
      }
    }
  }

  private static void packStage(
      Lineage.Move move, Plan before, CommittedState state, Consumer<byte[]> parcels) {
    ByteWriter parcel = Origin.of(move).newParcel();
    int header = parcel.size();
    for (byte[] prefix :
        List.of(TaskRecords.prefixOf(TaskRecords.Kind.CELLS), StateSpace.prefix())) {
      var all = new CommittedState.Range(prefix, Bytes.afterPrefix(prefix));
      try (ByteRanges.Cursor entries =
          state.open(before.indexOf(move.from()), 0, List.of(all)).get(0)) {
        while (entries.next()) {
          parcel.writeBytes(entries.key());
          parcel.writeBytes(entries.value());
          sendIfOver(PARCEL_BYTES, parcel, header, parcels);
        }
      }
    }
    sendIfOver(header, parcel, header, parcels);
  }

  private static void sendIfOver(
      int bytes, ByteWriter parcel, int header, Consumer<byte[]> parcels) {
    if (parcel.size() > bytes) {
      parcels.accept(parcel.toBytes());
      parcel.truncate(header);
    }
  }

  private static void packRows(
      Origin origin, int stage, int task, CommittedState state, Consumer<byte[]> parcels) {
    StoredTable table = StoredTable.of(origin.operator(), PublishedWindow.ROWS);
    var all = new CommittedState.Range(table.from(Bytes.EMPTY), table.after(Bytes.EMPTY));
    ByteWriter parcel = origin.newParcel();
    int header = parcel.size();
    try (StoredTable.Cursor rows = table.read(state.open(stage, task, List.of(all)).get(0))) {
      while (rows.next()) {
        ByteReader row = rows.value();
        parcel.writeBytes(row.readBytes());
        parcel.writeBytes(Bytes.slice(row.array(), row.offset(), row.array().length));
        sendIfOver(PARCEL_BYTES, parcel, header, parcels);
      }
    }
    sendIfOver(header, parcel, header, parcels);
  }

  /** Every task has the same values in its cells. */
  private static void packCell(
      Origin origin, Operator operator, int stage, CommittedState state, Consumer<byte[]> parcels) {
    byte[] key = TaskRecords.keyOfCells(operator.id());
    var only = new CommittedState.Range(key, Bytes.successor(key));
    try (ByteRanges.Cursor record = state.open(stage, 0, List.of(only)).get(0)) {
      if (record.next()) {
        List<Type> types = Expressions.types(operator.cells().stream().map(Cell::initial).toList());
        Row value = new Row(1);
        value.copy(
            0, new RowCodec(types).read(TaskRecords.contents(record.value())), origin.cell());
        ByteWriter parcel = origin.newParcel();
        new RowCodec(List.of(types.get(origin.cell()))).write(value, parcel);
        parcels.accept(parcel.toBytes());
      }
    }
  }
}
