package dev.millrace.engine.snapshot;

import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.window.Columns;
import dev.millrace.engine.window.HeldRow;
import dev.millrace.engine.window.Reading;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.engine.window.WindowListener;
import dev.millrace.engine.window.Windows;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Window;
import dev.millrace.state.Codec;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteWriter;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Keeps the rows of a PUBLIC window in the store, in each of its {@link Ordering}s. */
public final class PublishedWindow implements RunningOperator {
  /** The table that has each row once: its age as bytes, and then the row with its timestamp. */
  public static final String ROWS = "rows";

  private final Port[] ports;
  private final RunningWindow window;

  public static RunningOperator create(Operator.Publish plan, OperatorContext context) {
    return Windows.onlyOverwrites(plan)
        ? new LatestRows(plan, context)
        : new PublishedWindow(plan, context);
  }

  private PublishedWindow(Operator.Publish plan, OperatorContext context) {
    ports = plan.ports().toArray(Port[]::new);
    Schema schema = context.schema(plan.source().channel());
    Window policy = Objects.requireNonNull(plan.source().window());
    List<Ordering> orderings = Ordering.of(plan, schema);
    // A row that leaves is only looked up, but one that comes back is written whole.
    List<Integer> columns =
        policy.capacity() instanceof Capacity.Ranked
            ? IntStream.range(0, schema.size()).boxed().toList()
            : Columns.of(0, orderings.stream().flatMap(each -> each.key().stream()).toList());
    boolean onePerKey = policy.capacity() instanceof Capacity.Rows rows && rows.count() == 1;
    window =
        new RunningWindow(
            new Reading(plan, 0, Phase.TIMER, columns, true),
            new Tables(orderings, AgedRow.codec(schema), onePerKey, context),
            context);
  }

  @Override
  public void accept(int port, Row row) {
    window.accept(ports[port], row);
  }

  private static final class Tables implements WindowListener {
    private record Sorted(KeyMaker key, Table<AgedRow> rows) {}

    private final Sorted[] tables;

    /** Then keys need no row id, so a new row overwrites the old one and leaves no tombstone. */
    private final boolean onePerKey;

    private final Scope scope;
    private final ByteWriter key = new ByteWriter();

    Tables(
        List<Ordering> orderings,
        Codec<AgedRow> codec,
        boolean onePerKey,
        OperatorContext context) {
      this.onePerKey = onePerKey;
      scope = context.newScope(1);
      tables =
          orderings.stream()
              .map(
                  each ->
                      new Sorted(
                          context.compiler().key(each.key()),
                          context.state().table(each.table(), codec)))
              .toArray(Sorted[]::new);
    }

    @Override
    public void arrived(HeldRow row, boolean kept) {
      if (kept) {
        returned(row);
      }
    }

    @Override
    public void returned(HeldRow row) {
      AgedRow aged = new AgedRow(row.age(), row.row());
      for (Sorted table : tables) {
        table.rows().insert(keyOf(row, table), aged);
      }
    }

    @Override
    public void removed(HeldRow row, boolean due) {
      for (Sorted table : tables) {
        table.rows().remove(keyOf(row, table));
      }
    }

    private ByteWriter keyOf(HeldRow row, Sorted table) {
      scope.setSource(0, row.row());
      key.clear();
      table.key().write(scope, key);
      if (!onePerKey) {
        key.writeLong(row.id());
      }
      return key;
    }
  }
}
