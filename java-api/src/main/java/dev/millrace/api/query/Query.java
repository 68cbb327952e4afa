package dev.millrace.api.query;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * A continuous query. Each method leaves it as it is and returns a longer one, so a query can be
 * the start of several others.
 *
 * <pre>{@code
 * Query.from("cars")
 *     .filter(col("speed").gt(50))
 *     .window(Window.tumbling(Duration.ofMinutes(1)))
 *     .byKey(col("road"))
 *     .apply(count(), max(col("speed")).as("fastest"));
 * }</pre>
 */
public final class Query extends Pipeline {
  Query(Step step) {
    super(step, List.of());
  }

  /** The rows of a stream that the environment has in its catalog. */
  public static Query from(String stream) {
    return new Query(new Step.Read(stream));
  }

  /** The rows of a stream that needs no entry in a catalog. */
  public static Query from(Source source) {
    return new Query(new Step.Declared(source));
  }

  /** Names this side of a join or pattern. The default is the name of its stream. */
  public Query as(String name) {
    return new Query(new RowStep(step, name, (select, script) -> select));
  }

  /** Passes the rows for which the condition is true. */
  public Query filter(Condition condition) {
    return each(
        (select, script) ->
            select.open(step, condition.formula.sources()).where(condition.conjunct()));
  }

  /** Keeps only these columns. */
  public Query project(Item first, Item... others) {
    List<Item> items = Lists.of(first, others);
    Set<String> sources = new HashSet<>();
    items.forEach(item -> sources.addAll(item.expression().formula.sources()));
    return each(
        (select, script) -> {
          items.stream().map(Item::alias).filter(Objects::nonNull).forEach(script::computes);
          return select.open(step, sources).items(items);
        });
  }

  /** Gives a column a new value, or adds the column at the end if there is none of that name. */
  public Query map(String column, Expression value) {
    String assignment = Ccl.name(column) + " = " + value;
    return each(
        (select, script) -> {
          script.computes(column);
          return select.open(step, value.formula.sources()).set(assignment);
        });
  }

  /**
   * Says where the input streams of this query get their time from. That is a property of a stream,
   * so it holds for the whole program, and an event time must be a column of the stream itself.
   */
  public Query assignWatermark(Watermark watermark) {
    return new Query(new Step.Timed(step, watermark));
  }

  /** Starts an aggregation with one result for each slice and key. */
  public Grouping window(Window window) {
    return new Grouping(
        List.of(), (keys, aggregates) -> new SliceStep(step, window, keys, aggregates, null));
  }

  /** Starts an aggregation with a result whenever a row enters or leaves the window. */
  public Grouping keep(Keep keep) {
    return new Grouping(
        List.of(), (keys, aggregates) -> new Step.Kept(step, keep, keys, aggregates));
  }

  /** Starts a join, which needs a condition and a window. */
  public Join.Start joinWith(Query other) {
    return new Join.Start(new Join(Pairing.of(Pairing.Kind.BOTH, step, other.step)));
  }

  /** The rows of both queries. Columns go together by position, and this query names them. */
  public Query unionWith(Query other) {
    return new Query(new Step.Union(step, other.step));
  }

  /** Every pair of a row of this query and one of the other, in either order. */
  public Match andWith(Query other) {
    return new Match(Pairing.of(Pairing.Kind.BOTH, step, other.step));
  }

  /** Every pair in which the other query's row has a strictly later timestamp. */
  public Match seqWith(Query other) {
    return new Match(Pairing.of(Pairing.Kind.SEQUENCE, step, other.step));
  }

  /** A row of either query, as in {@link #unionWith}. */
  public Query orWith(Query other) {
    return unionWith(other);
  }

  /** The rows of this query for which the other has none. */
  public Match not(Query other) {
    return new Match(Pairing.of(Pairing.Kind.ABSENCE, step, other.step));
  }

  /** The slices with any row. */
  public Repetition times() {
    return timesAtLeast(1);
  }

  /** The slices whose count of rows is within both bounds. */
  public Repetition times(long min, long max) {
    if (min < 1 || max < min) {
      throw Ccl.refusal(
          "bad-bounds",
          "times(" + min + ", " + max + ")",
          "the bounds must be at least 1, the smaller one first",
          "for the absence of rows use not(...)");
    }
    String bounds = max == Long.MAX_VALUE ? ">= " + min : "BETWEEN " + min + " AND " + max;
    return new Repetition(step, "COUNT(*) " + bounds, List.of());
  }

  /** The slices with so many rows or more. */
  public Repetition timesAtLeast(long min) {
    return times(min, Long.MAX_VALUE);
  }

  private Query each(BiFunction<Select, Script, Select> change) {
    return new Query(new RowStep(step, step.alias(), change));
  }
}
