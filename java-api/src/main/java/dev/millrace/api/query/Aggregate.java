package dev.millrace.api.query;

import org.jspecify.annotations.Nullable;

/**
 * A value computed from the rows of a window. Unless it is named, the sum of the column {@code
 * price} is {@code sum_price}, and a count of rows is {@code count}.
 */
public final class Aggregate {
  private final String call;
  private final @Nullable Condition filter;
  private final String naming;

  Aggregate(String call) {
    this(call, null, "");
  }

  private Aggregate(String call, @Nullable Condition filter, String naming) {
    this.call = call;
    this.filter = filter;
    this.naming = naming;
  }

  /** Names the column that this makes. */
  public Aggregate as(String name) {
    return new Aggregate(call, filter, " AS " + Ccl.name(name));
  }

  /** Takes only the rows for which the condition is true. */
  public Aggregate filter(Condition condition) {
    return new Aggregate(call, filter == null ? condition : filter.and(condition), naming);
  }

  /** The aggregate in CCL. */
  @Override
  public String toString() {
    return call + (filter == null ? "" : " FILTER (WHERE " + filter + ")") + naming;
  }
}
