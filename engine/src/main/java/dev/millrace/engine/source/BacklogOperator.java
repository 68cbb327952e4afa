package dev.millrace.engine.source;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Outlet;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.operator.Timer;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.RowCodec;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Holds the rows of a REFERENCE stream until the clock starts, publishes them at that instant, and
 * passes later ones on.
 */
public final class BacklogOperator implements RunningOperator {
  private static final int ROWS_PORT = 0;
  private static final int PIECE = 1000;
  private static final long NOT_STARTED = Timer.NEVER;

  private final OperatorContext context;
  private final Outlet outlet;
  private final List<Type> types;
  private final RowCodec rows;
  private final Single<PagedDeque> backlog;
  private final Single<Long> start;
  private final Timer timer;
  private final ByteWriter record = new ByteWriter();

  public BacklogOperator(Operator.Backlog plan, OperatorContext context) {
    this.context = context;
    outlet = context.outlet(plan.into());
    types = context.schema(plan.source().channel()).types();
    rows = new RowCodec(types);
    backlog = context.state().deque("rows");
    start = context.state().single("start", Codecs.LONG, () -> NOT_STARTED);
    timer = context.timer(Phase.REFERENCE, 0, this::release);
    arm();
  }

  @Override
  public void accept(int port, Row row) {
    boolean started = start.get() != NOT_STARTED;
    if (port == ROWS_PORT && started) {
      outlet.publish(row, 0);
    } else if (port == ROWS_PORT) {
      record.clear();
      record.writeCount(types.size());
      rows.write(row, record);
      record.writeBytes(context.age());
      backlog.edit().addLast(record);
    } else if (!started) {
      start.set(row.time());
      arm();
    }
  }

  private void release(long time) {
    for (int i = 0; i < PIECE && !backlog.get().isEmpty(); i++) {
      ByteReader stored = backlog.get().first();
      // A redeploy may have added columns since it was stored.
      int width = stored.readSize();
      Row row =
          (width == types.size()
                  ? rows
                  : new RowCodec(types, IntStream.range(0, width).boxed().toList()))
              .read(stored);
      byte[] age = stored.readBytes();
      backlog.edit().removeFirst();
      row.setTime(time);
      outlet.publish(row, age);
    }
    arm();
  }

  private void arm() {
    timer.set(backlog.get().isEmpty() ? Timer.NEVER : start.get());
  }
}
