package dev.millrace.engine.join;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Routines;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.engine.relation.Answers;
import dev.millrace.model.Row;
import dev.millrace.model.query.TableCall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table function in a join. It is called only when a search reaches it, and within one trigger
 * only when its arguments have changed.
 */
final class CalledRows implements Answers {
  private final Routines.TableFunction function;
  private final Projection arguments;
  private @Nullable Row calledWith;
  private List<Row> rows = List.of();

  CalledRows(TableCall call, ExpressionCompiler compiler, Trigger trigger) {
    function = compiler.routines().tableFunction(call.function(), trigger);
    arguments = compiler.projection(call.parameters());
  }

  void newTrigger() {
    calledWith = null;
  }

  @Override
  public List<Row> ask(Scope scope) {
    Row values = arguments.apply(scope);
    if (calledWith == null || !values.sameValues(calledWith)) {
      calledWith = values;
      rows = function.call(values);
    }
    return rows;
  }
}
