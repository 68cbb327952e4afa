package dev.millrace.api.query;

import java.util.function.Function;

/** One half of an equality between two queries. */
public final class Key<T> {
  private final Function<Value, T> next;

  Key(Function<Value, T> next) {
    this.next = next;
  }

  /** The value of the other query's row that must be equal. */
  public T equalsTo(Value other) {
    return next.apply(other);
  }
}
