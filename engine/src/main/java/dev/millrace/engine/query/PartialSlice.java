package dev.millrace.engine.query;

import dev.millrace.engine.aggregate.Accumulators;
import dev.millrace.engine.aggregate.Aggregation;
import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Preview;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Outlet;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.window.Columns;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.window.Slicing;
import dev.millrace.state.Codecs;
import dev.millrace.state.RecentKeys;
import dev.millrace.state.Single;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.RowCodec;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Adds up a task's rows before they cross an exchange, and sends one row of totals for each group
 * as the pane ends. The merging slice takes totals and plain rows alike, with the same results, so
 * which rows are added up here is a matter of speed alone and need not survive a rebuild.
 */
final class PartialSlice implements RunningOperator {
  /** The rows of further groups are passed on. A table of this size never looks into the store. */
  private static final int MOST_GROUPS = 4096;

  /** After a pane of so many rows that were not even halved, some panes are passed on whole. */
  private static final int ROWS_TO_JUDGE = 256;

  private static final int PANES_TO_REST = 15;

  private final OperatorContext context;
  private final Outlet outlet;

  /** Whether the merging slice is in this task, so that there is no exchange to save. */
  private final boolean beside;

  private final Scope scope;
  private final Condition where;
  private final KeyMaker keys;

  /** A row whose key cannot be computed is passed on, and so is reported just once. */
  private final Preview preview = new Preview();

  private final Scope tried = new Scope(preview, 1);
  private final Aggregation aggregation;
  private final int width;
  private final RowCodec keyColumns;
  private final Table<Totals> table;
  private final RecentKeys<Totals> recent;
  private final int keyColumn;
  private final Single<Long> groupCount;
  private final TableRound round;
  private final PaneClock clock;
  private final ByteWriter buffer = new ByteWriter();

  private long rowsTaken;
  private long rowsSaved;
  private int resting;

  /**
   * A group's totals in this pane.
   *
   * @param age that of its first row here, which tells these totals from those of other tasks
   * @param columns those of that row which make the key
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Totals(Accumulators sums, byte[] age, byte[] columns) {}

  PartialSlice(
      Operator.Slice plan, Slicing.ByTime slices, Grouping grouping, OperatorContext context) {
    this.context = context;
    String into = plan.results().into();
    outlet = context.outlet(into);
    String merging = context.plan().program().channel(into).readers().get(0).operator();
    beside = context.stage().operators().contains(merging);
    scope = context.newScope(1);
    where = context.compiler().condition(plan.where());
    keys = context.compiler().key(grouping.keys());
    aggregation = Aggregation.ofArrivals(grouping.aggregates(), context);
    width = context.schema(into).size();
    keyColumns = new RowCodec(context.schema(into).types(), Columns.of(0, grouping.keys()));
    table = context.state().table("g", Codecs.of(this::write, this::read, this::heapBytes));
    recent = table.recentKeys();
    keyColumn = Columns.sole(grouping.keys());
    groupCount = context.state().single("n", Codecs.LONG, () -> 0L);
    round = new TableRound(table, context.state());
    clock = new PaneClock(slices, slices::paneEnd, end -> sendPiece(), context);
  }

  @Override
  public void accept(int port, Row row) {
    scope.setSource(0, row);
    if (!where.holds(scope)) {
      return;
    }
    if (beside) {
      outlet.publish(row, 0);
    } else if (clock.enter(row.time())) {
      rowsTaken++;
      Totals totals = resting > 0 ? null : totalsOf(row);
      if (totals == null) {
        outlet.publish(widened(row), 0);
      } else {
        aggregation.add(totals.sums(), scope, 0);
      }
    }
  }

  private @Nullable Totals totalsOf(Row row) {
    Totals totals = recent.edit(row, keyColumn);
    if (totals != null) {
      rowsSaved++;
      return totals;
    }
    buffer.clear();
    tried.setSource(0, row);
    if (!preview.writes(keys, tried, buffer)) {
      return null;
    }
    totals = recent.edit(row, keyColumn, buffer);
    if (totals != null) {
      rowsSaved++;
    } else if (groupCount.get() < MOST_GROUPS) {
      groupCount.set(groupCount.get() + 1);
      ByteWriter columns = new ByteWriter();
      keyColumns.write(row, columns);
      totals = new Totals(aggregation.newGroup(), context.age(), columns.toBytes());
      table.put(buffer, totals);
    }
    return totals;
  }

  private Row widened(Row row) {
    Row wide = new Row(width);
    for (int column = 0; column < width - 1; column++) {
      wide.copy(column, row, column);
    }
    wide.setTime(row.time());
    return wide;
  }

  private boolean sendPiece() {
    if (!round.piece(this::send)) {
      return false;
    }
    groupCount.clear();
    if (resting > 0) {
      resting--;
    } else if (rowsTaken >= ROWS_TO_JUDGE && rowsSaved < rowsTaken / 2) {
      resting = PANES_TO_REST;
    }
    rowsTaken = 0;
    rowsSaved = 0;
    return true;
  }

  private long send(byte[] key) {
    Totals totals = Objects.requireNonNull(table.remove(key));
    Row row = keyColumns.read(new ByteReader(totals.columns()));
    buffer.clear();
    aggregation.write(totals.sums(), buffer);
    row.setObject(width - 1, buffer.toBytes());
    row.setTime(context.trigger().now());
    outlet.publish(row, Bytes.concat(key, totals.age()));
    return 1;
  }

  private void write(Totals totals, ByteWriter out) {
    aggregation.write(totals.sums(), out);
    out.writeBytes(totals.age());
    out.writeBytes(totals.columns());
  }

  private Totals read(ByteReader in) {
    return new Totals(aggregation.read(in), in.readBytes(), in.readBytes());
  }

  private long heapBytes(Totals totals) {
    return 56
        + aggregation.heapBytes(totals.sums())
        + totals.age().length
        + totals.columns().length;
  }
}
