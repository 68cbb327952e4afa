package dev.millrace.engine.window;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Lifetime;
import dev.millrace.model.window.Window;
import java.util.List;

/** What follows from the plan of a window. */
public final class Windows {
  private static final Window ALL = new Window(null, null, List.of(), List.of());

  private Windows() {}

  /** The source's window; for a stream, one that keeps all rows. */
  public static Window of(Source source) {
    Window window = source.window();
    return window == null ? ALL : window;
  }

  public static boolean losesRows(Window window) {
    return window.lifetime() != null || window.capacity() != null || !window.edits().isEmpty();
  }

  /** Whether its rows leave only all together, if at all, so that aggregates need none of them. */
  public static boolean losesAllOrNothing(Window window) {
    return window.capacity() == null
        && window.edits().isEmpty()
        && (window.lifetime() == null || expiresSilently(window));
  }

  /** Whether a row leaves only for the next of its key, and is listed under that key alone. */
  public static boolean onlyOverwrites(Operator.Publish plan) {
    Window window = of(plan.source());
    return window.capacity() instanceof Capacity.Rows rows
        && rows.count() == 1
        && window.lifetime() == null
        && window.edits().isEmpty()
        && plan.indexColumns().isEmpty();
  }

  /** Whether the steps of its timer trigger nothing. */
  public static boolean expiresSilently(Window window) {
    return window.lifetime() instanceof Lifetime.Jumping;
  }

  /** Whether rows that agree on these keys always leave in the order in which they came. */
  public static boolean losesOldestFirst(Window window, List<Expression> keys) {
    if (!window.edits().isEmpty() || window.lifetime() instanceof Lifetime.PerRow) {
      return false;
    }
    Capacity capacity = window.capacity();
    if (capacity instanceof Capacity.Buckets buckets) {
      return keys.containsAll(window.per()) && keys.containsAll(buckets.by());
    }
    return capacity == null
        || (capacity instanceof Capacity.Rows && keys.containsAll(window.per()));
  }
}
