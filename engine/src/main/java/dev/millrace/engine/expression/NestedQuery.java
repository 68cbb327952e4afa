package dev.millrace.engine.expression;

import dev.millrace.model.Row;
import org.jspecify.annotations.Nullable;

/** A subquery that an expression calls like a function. */
public interface NestedQuery {
  /** A row whose first column is its value, or null for NULL. It does not keep the arguments. */
  @Nullable Row evaluate(Row arguments);
}
