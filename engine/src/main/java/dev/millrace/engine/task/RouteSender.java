package dev.millrace.engine.task;

import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.engine.order.Outbox;
import dev.millrace.engine.order.Position;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Route;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import dev.millrace.state.bytes.RowCodec;
import java.util.function.Consumer;

/** The sending end of a route: puts each row in the frame of the task that owns its key. */
final class RouteSender implements Consumer<Row> {
  /** A key is pure, and the reader computes it again and reports what goes wrong. */
  private static final Trigger UNOBSERVED =
      new Trigger() {
        @Override
        public long now() {
          throw new IllegalStateException("the key of a route is not pure");
        }

        @Override
        public long nextRandom() {
          return now();
        }

        @Override
        public void expressionFailed(String detail) {}

        @Override
        public void limitReached(String detail) {}
      };

  private final int index;
  private final boolean broadcast;
  private final boolean keyed;
  private final KeyMaker keyMaker;
  private final RowCodec codec;
  private final Outbox outbox;
  private final Position position;
  private final Scope scope = new Scope(UNOBSERVED, 1);
  private final ByteWriter key = new ByteWriter();

  RouteSender(
      int index, Route route, KeyMaker keyMaker, RowCodec codec, Outbox outbox, Position position) {
    this.index = index;
    this.broadcast = route.broadcast();
    this.keyed = !route.key().isEmpty() && outbox.receivers() > 1;
    this.keyMaker = keyMaker;
    this.codec = codec;
    this.outbox = outbox;
    this.position = position;
  }

  @Override
  public void accept(Row row) {
    if (broadcast) {
      for (int receiver = 0; receiver < outbox.receivers(); receiver++) {
        outbox.to(receiver).add(index, position, row, codec);
      }
    } else {
      outbox.to(keyed ? ownerOf(row) : 0).add(index, position, row, codec);
    }
  }

  private int ownerOf(Row row) {
    scope.setSource(0, row);
    key.clear();
    keyMaker.write(scope, key);
    return KeyCodec.taskOf(key, outbox.receivers());
  }
}
