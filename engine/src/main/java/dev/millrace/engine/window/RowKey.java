package dev.millrace.engine.window;

import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.state.bytes.ByteWriter;
import java.util.List;

/** Makes a key from a row alone, in a buffer of its own. */
final class RowKey {
  private final KeyMaker maker;
  private final Scope scope;
  private final ByteWriter key = new ByteWriter();

  RowKey(List<Expression> expressions, OperatorContext context) {
    this(expressions, context, context.trigger());
  }

  RowKey(List<Expression> expressions, OperatorContext context, Trigger trigger) {
    maker = context.compiler().key(expressions);
    scope = new Scope(trigger, 1);
  }

  /** Good until the next call. */
  ByteWriter of(Row row) {
    key.clear();
    scope.setSource(0, row);
    maker.write(scope, key);
    return key;
  }
}
