package dev.millrace.engine.task;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Preview;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.order.Outbox;
import dev.millrace.engine.order.Position;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Route;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import dev.millrace.state.bytes.RowCodec;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sending end of a route: puts each row in the frame of the task that owns its key. */
final class RouteSender implements Consumer<Row> {
  private final int index;
  private final boolean broadcast;
  private final @Nullable Condition filter;
  private final @Nullable KeyMaker keyMaker;
  private final RowCodec codec;
  private final Outbox outbox;
  private final Position position;
  private final Preview preview = new Preview();
  private final Scope scope = new Scope(preview, 1);
  private final ByteWriter key = new ByteWriter();

  RouteSender(
      int index,
      Route route,
      ExpressionCompiler compiler,
      RowCodec codec,
      Outbox outbox,
      Position position) {
    this.index = index;
    this.codec = codec;
    this.outbox = outbox;
    this.position = position;
    broadcast = route.broadcast();
    filter = route.filter() == null ? null : compiler.condition(route.filter());
    keyMaker = route.key().isEmpty() || outbox.receivers() == 1 ? null : compiler.key(route.key());
  }

  @Override
  public void accept(Row row) {
    scope.setSource(0, row);
    if (filter != null && !preview.passes(filter, scope)) {
      return;
    }
    if (broadcast) {
      for (int receiver = 0; receiver < outbox.receivers(); receiver++) {
        outbox.to(receiver).add(index, position, row, codec);
      }
    } else {
      outbox.to(owner()).add(index, position, row, codec);
    }
  }

  private int owner() {
    if (keyMaker == null) {
      return 0;
    }
    key.clear();
    keyMaker.write(scope, key);
    return KeyCodec.taskOf(key, outbox.receivers());
  }
}
