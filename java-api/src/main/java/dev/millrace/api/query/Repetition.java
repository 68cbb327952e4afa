package dev.millrace.api.query;

import java.util.List;

/** A bound on a count of rows, which waits for its window. */
public final class Repetition {
  private final Step input;
  private final String having;
  private final List<Item> keys;

  Repetition(Step input, String having, List<Item> keys) {
    this.input = input;
    this.having = having;
    this.keys = keys;
  }

  /** Counts each value of the keys by itself. */
  public Repetition byKey(Item key, Item... others) {
    return new Repetition(input, having, Lists.concat(keys, Lists.of(key, others)));
  }

  /** The result has {@code start}, {@code end}, the keys and {@code count}. */
  public Query window(Window window) {
    return new Query(new SliceStep(input, window, keys, List.of(Expressions.count()), having));
  }
}
