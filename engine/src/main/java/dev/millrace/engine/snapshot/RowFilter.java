package dev.millrace.engine.snapshot;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Preview;
import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Limits;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.state.Codec;
import dev.millrace.state.StoredTable;
import dev.millrace.state.bytes.ByteReader;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lets a node drop rows of a PUBLIC window before it sends them to the node that runs the query.
 *
 * @param channel that of the window's rows
 * @param condition pure, over the row as source 0
 */
public record RowFilter(String channel, Expression condition) {
  /** Null if none of the conditions can be tested elsewhere. */
  static @Nullable RowFilter of(Operator.Publish window, List<Expression> conditions) {
    List<Expression> pure = conditions.stream().filter(Expressions::isPure).toList();
    if (pure.isEmpty()) {
      return null;
    }
    return new RowFilter(
        window.source().channel(),
        pure.size() == 1 ? pure.get(0) : new Expression.Call(Builtin.AND, pure, Type.BOOLEAN));
  }

  /** Tests the values of the window's records. It passes those that only the query can judge. */
  public Predicate<byte[]> compile(Plan plan, Limits limits) {
    Codec<AgedRow> rows = AgedRow.codec(plan.program().channel(channel).schema());
    Condition test = new ExpressionCompiler(List.of(), limits).condition(condition);
    Preview preview = new Preview();
    Scope scope = new Scope(preview, 1);
    return record -> {
      ByteReader whole = StoredTable.wholeValue(record);
      if (whole == null) {
        return true;
      }
      scope.setSource(0, rows.read(whole).row());
      return preview.passes(test, scope);
    };
  }
}
