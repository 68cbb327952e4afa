package dev.millrace.engine.result;

import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Outlet;
import dev.millrace.model.Row;
import dev.millrace.model.query.Results;
import java.util.List;

/** A select list and no clause. It allocates nothing but the rows. */
final class PlainPublisher implements Publisher {
  private final Projection items;
  private final Outlet outlet;
  private final ResultBuffer<Row> buffer;

  PlainPublisher(Results results, OperatorContext context) {
    items = context.compiler().projection(results.selection().items());
    outlet = context.outlet(results.into());
    buffer = new ResultBuffer<>(context);
  }

  @Override
  public boolean add(Scope scope, boolean arrival) {
    if (!buffer.admit()) {
      return false;
    }
    buffer.add(items.apply(scope));
    return true;
  }

  @Override
  public void publish() {
    List<Row> rows = buffer.results();
    for (int i = 0; i < rows.size(); i++) {
      outlet.publish(rows.get(i), i);
    }
    buffer.clear();
  }

  @Override
  public void publishOnly(Scope scope, boolean arrival) {
    outlet.publish(items.apply(scope), 0);
  }

  @Override
  public void publishDue(Scope scope, byte[] order) {
    outlet.publish(items.apply(scope), order);
  }
}
