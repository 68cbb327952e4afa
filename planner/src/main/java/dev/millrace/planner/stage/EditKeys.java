package dev.millrace.planner.stage;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.window.Edit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the task in which an edit of a divided window does all its work. */
final class EditKeys {
  private EditKeys() {}

  /**
   * The value, over the trigger as source 0, that {@code key} has in every row that the edit
   * removes or adds; null if they may differ.
   */
  static @Nullable Expression ofTrigger(Edit edit, Expression key) {
    for (Equality equality : Equality.in(edit.where())) {
      if (equality.from().equals(key)
          && !Expressions.sources(equality.to()).get(0)
          && gives(edit.update(), key, List.of(key, equality.to()))
          && gives(edit.otherwise(), key, List.of(equality.to()))) {
        return Expressions.onSource(equality.to(), 0);
      }
    }
    return null;
  }

  /** Whether the key of a new row with these columns is one of the values. */
  private static boolean gives(
      @Nullable List<Expression> columns, Expression key, List<Expression> values) {
    if (columns == null) {
      return true;
    }
    Expression ofNewRow =
        Expressions.rewrite(
            key,
            node -> {
              if (node instanceof Expression.Field field) {
                return columns.get(field.column());
              }
              return node instanceof Expression.RowTime ? new Expression.RowTime(1) : node;
            });
    return values.contains(Provenance.plain(ofNewRow));
  }
}
