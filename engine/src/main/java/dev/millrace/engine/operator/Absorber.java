package dev.millrace.engine.operator;

import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.state.bytes.ByteWriter;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The way into an operator that only adds rows to its own state. It publishes and reports nothing
 * for them, and reads neither the position nor a variable, so nobody can tell when it took them.
 *
 * @param canWait whether rows would set no timer either, from now until one of the task's fires
 * @param key rows whose keys differ may come in any order
 * @param keyWriter appends a row's key
 * @param runReader takes rows of one key that have waited, and does not keep the list
 */
public record Absorber(
    Consumer<Row> reader,
    BooleanSupplier canWait,
    List<Expression> key,
    BiConsumer<Row, ByteWriter> keyWriter,
    Consumer<List<Row>> runReader) {
  private static final Set<Builtin> ALSO_SAFE =
      EnumSet.of(
          Builtin.BETWEEN,
          Builtin.CASE,
          Builtin.COALESCE,
          Builtin.NULLIF,
          Builtin.GREATEST,
          Builtin.LEAST);

  /** Whether the expression, if there is one, reads its row alone and cannot fail. */
  public static boolean isSafe(@Nullable Expression expression) {
    return expression == null || !Expressions.any(expression, node -> !isSafeNode(node));
  }

  /** The same for adding a row to an aggregate. An overflow is reported when it is read. */
  public static boolean isSafe(AggregateCall call) {
    return call.addsUpInAnyOrder()
        && isSafe(call.filter())
        && call.arguments().stream().allMatch(Absorber::isSafe);
  }

  private static boolean isSafeNode(Expression node) {
    return node instanceof Expression.Field
        || node instanceof Expression.Constant
        || node instanceof Expression.Choice
        || (node instanceof Expression.Call call
            && (call.function().onlyTests() || ALSO_SAFE.contains(call.function())));
  }
}
