package dev.millrace.engine.snapshot;

import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.window.Windows;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteWriter;

/** A {@link PublishedWindow} that needs no window beside its table, since rows only overwrite. */
final class LatestRows implements RunningOperator {
  private final OperatorContext context;
  private final Scope scope;
  private final KeyMaker per;
  private final Table<AgedRow> rows;
  private final ByteWriter key = new ByteWriter();

  LatestRows(Operator.Publish plan, OperatorContext context) {
    this.context = context;
    scope = context.newScope(1);
    per = context.compiler().key(Windows.of(plan.source()).per());
    rows =
        context
            .state()
            .table(PublishedWindow.ROWS, AgedRow.codec(context.schema(plan.source().channel())));
  }

  @Override
  public void accept(int port, Row row) {
    scope.setSource(0, row);
    key.clear();
    per.write(scope, key);
    rows.put(key, new AgedRow(context.age(), row));
  }
}
