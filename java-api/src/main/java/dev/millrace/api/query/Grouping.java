package dev.millrace.api.query;

import java.util.List;
import java.util.function.BiFunction;

/** An aggregation that has its window, and waits for its aggregates. */
public final class Grouping {
  private final List<Item> keys;
  private final BiFunction<List<Item>, List<Aggregate>, Step> finish;

  Grouping(List<Item> keys, BiFunction<List<Item>, List<Aggregate>, Step> finish) {
    this.keys = keys;
    this.finish = finish;
  }

  /** One result for each value of the keys, rather than one for all rows. */
  public Grouping byKey(Item key, Item... others) {
    return new Grouping(Lists.concat(keys, Lists.of(key, others)), finish);
  }

  /** The result has {@code start} and {@code end} (of a slice only), the keys, and these. */
  public Query apply(Aggregate first, Aggregate... others) {
    return new Query(finish.apply(keys, Lists.of(first, others)));
  }
}
