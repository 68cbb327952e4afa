package dev.millrace.engine.esl;

import dev.millrace.engine.expression.Routines;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.model.Row;
import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.expression.RoutineUse.Over;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import dev.millrace.state.bytes.RowCodec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One use of an AGGREGATE or WINDOW AGGREGATE: which block runs when, and what its results are. */
final class SqlAggregate implements Routines.Aggregate {
  private static final int STARTED = 1;
  private static final int HAS_LATEST = 2;

  private final Body body;
  private final Over over;
  private final StateOwner state;
  private final Trigger trigger;

  /** Whether it fills {@code inwindow}. It need not if no row expires and only EXPIRE reads it. */
  private final boolean keepsWindow;

  private final boolean blocking;
  private final boolean queued;
  private final RowCodec parameters;
  private final RowCodec results;

  /** What the blocks have returned for the last row that was added, to whichever group. */
  private final List<Row> returned = new ArrayList<>();

  SqlAggregate(Body body, Over over, boolean rowsLeave, StateOwner state, Trigger trigger) {
    this.body = body;
    this.over = over;
    this.state = state;
    this.trigger = trigger;
    keepsWindow =
        body.routine.kind() == SqlRoutine.Kind.WINDOW_AGGREGATE
            && (body.routine.readsWindow() || (over == Over.FRAME && rowsLeave));
    blocking = body.routine.isBlocking();
    queued = body.isQueue(SqlRoutine.INWINDOW);
    parameters = new RowCodec(body.routine.parameters().types());
    results = new RowCodec(body.routine.result().types());
  }

  @Override
  public boolean varies() {
    return body.routine.varies();
  }

  @Override
  public Routines.Group newGroup() {
    Tables group = new Tables();
    Arrays.setAll(
        group.tables,
        table ->
            queued && table == SqlRoutine.INWINDOW
                ? new QueuedRows(body.shapes[table], state.newDeque())
                : new KeyedRows(body.shapes[table], state));
    return group;
  }

  @Override
  public void write(Routines.Group value, ByteWriter out) {
    Tables group = (Tables) value;
    out.writeByte((group.started ? STARTED : 0) | (group.latest == null ? 0 : HAS_LATEST));
    out.writeCount(group.added);
    if (keepsWindow) {
      out.writeCount(group.removed);
    }
    if (group.latest != null) {
      parameters.write(group.latest, out);
    }
    out.writeCount(group.kept.size());
    group.kept.forEach(row -> results.write(row, out));
    for (LocalRows table : group.tables) {
      table.write(out);
    }
  }

  @Override
  public Routines.Group read(ByteReader in) {
    Tables group = new Tables();
    int flags = in.readByte();
    group.started = (flags & STARTED) != 0;
    group.added = in.readCount();
    group.removed = keepsWindow ? in.readCount() : 0;
    group.latest = (flags & HAS_LATEST) == 0 ? null : parameters.read(in);
    int kept = in.readSize();
    for (int i = 0; i < kept; i++) {
      group.keep(List.of(results.read(in)));
    }
    Arrays.setAll(
        group.tables,
        table ->
            queued && table == SqlRoutine.INWINDOW
                ? new QueuedRows(body.shapes[table], state.readDeque(in))
                : new KeyedRows(body.shapes[table], state, in));
    return group;
  }

  @Override
  public long heapBytes(Routines.Group value) {
    Tables group = (Tables) value;
    long bytes = 80L + (group.latest == null ? 0 : group.latest.heapBytes());
    bytes += group.kept.isEmpty() ? 0 : (long) group.kept.size() * group.kept.get(0).heapBytes();
    for (LocalRows table : group.tables) {
      bytes += table.heapBytes();
    }
    return bytes;
  }

  /** One group. */
  private final class Tables implements Routines.Group {
    final LocalRows[] tables = new LocalRows[body.shapes.length];
    boolean started;

    /** Rows are numbered as they come, and those below {@code removed} have left the frame. */
    long added;

    long removed;

    /** The arguments that TERMINATE will see. */
    @Nullable Row latest;

    /** The rows returned so far that are results when the group is read. */
    List<Row> kept = List.of();

    @Override
    public void add(Row arguments) {
      returned.clear();
      long number = added++;
      if (keepsWindow) {
        tables[SqlRoutine.INWINDOW].append(number, body.entering(arguments, trigger));
        expire(arguments);
      }
      if (!run(started ? Body.Block.ITERATE : Body.Block.INITIALIZE, arguments, returned)) {
        if (keepsWindow) {
          // The tables never took the row in, so EXPIRE must not take it out.
          tables[SqlRoutine.INWINDOW].drop(number);
        }
        return;
      }
      started = true;
      latest = blocking ? arguments.copy() : null;
      if (over == Over.TABLE) {
        keep(returned);
      } else if (over == Over.WINDOW && !blocking && !returned.isEmpty()) {
        kept = List.of(returned.get(returned.size() - 1));
      }
    }

    /** Each EXPIRE is a call of its own, so a long pause cannot pass a budget. */
    private void expire(Row arguments) {
      LocalRows window = tables[SqlRoutine.INWINDOW];
      boolean runs = !body.routine.blocks().expire().isEmpty();
      while (window.size() > 0) {
        long oldest = window.idAt(0);
        if (oldest >= removed) {
          return;
        }
        if (runs) {
          run(
              Body.Block.EXPIRE,
              arguments,
              returned.size() <= body.mostResults ? returned : new ArrayList<>());
        }
        window.drop(oldest);
      }
    }

    void keep(List<Row> rows) {
      if (!rows.isEmpty() && kept.size() <= body.mostResults) {
        kept = kept.isEmpty() ? new ArrayList<>() : kept;
        kept.addAll(rows);
      }
    }

    @Override
    public void removeOldest() {
      removed++;
    }

    @Override
    public void results(List<Row> into) {
      List<Row> rows = over == Over.STREAM || over == Over.FRAME ? returned : kept;
      for (int i = 0; i < rows.size(); i++) {
        into.add(rows.get(i));
      }
      returned.clear();
      if (latest != null) {
        run(Body.Block.TERMINATE, latest, into);
      }
    }

    @Override
    public void release() {
      for (LocalRows table : tables) {
        table.clear();
      }
    }

    private boolean run(Body.Block block, Row arguments, List<Row> into) {
      boolean timed = over == Over.WINDOW && body.routine.varies() && body.isOutermost();
      return body.run(block, tables, arguments, into, timed ? seeded(block, arguments) : trigger);
    }

    private Trigger seeded(Body.Block block, Row arguments) {
      ByteWriter seed = new ByteWriter();
      seed.writeLong(trigger.now());
      seed.writeSigned(block == Body.Block.TERMINATE ? -1 : added);
      parameters.write(arguments, seed);
      return new SeededTrigger(
          trigger, new SplittableRandom(KeyCodec.hash(seed.array(), seed.size())));
    }
  }

  /** A timer is answered by many tasks, so its numbers must not depend on a task's other groups. */
  private record SeededTrigger(Trigger trigger, SplittableRandom random) implements Trigger {
    @Override
    public long now() {
      return trigger.now();
    }

    @Override
    public long nextRandom() {
      return random.nextLong();
    }

    @Override
    public void expressionFailed(String detail) {
      trigger.expressionFailed(detail);
    }

    @Override
    public void limitReached(String detail) {
      trigger.limitReached(detail);
    }
  }
}
