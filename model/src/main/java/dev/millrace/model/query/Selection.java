package dev.millrace.model.query;

import dev.millrace.model.expression.Expression;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The select list, DISTINCT, ORDER BY and LIMIT. All their expressions read the same scope: aliases
 * have been replaced by what they name.
 *
 * @param items one for each column of the destination, of its type
 */
public record Selection(
    List<Expression> items, boolean distinct, List<SortKey> order, @Nullable Limit limit) {
  public Selection {
    items = List.copyOf(items);
    order = List.copyOf(order);
  }

  public static Selection of(List<Expression> items) {
    return new Selection(items, false, List.of(), null);
  }

  /** Whether one result can move or suppress another. */
  public boolean comparesResults() {
    return distinct || !order.isEmpty() || limit != null;
  }

  /** All that it computes. */
  public Stream<Expression> expressions() {
    return Stream.concat(
        Stream.concat(items.stream(), order.stream().map(SortKey::value)),
        limit == null ? Stream.empty() : limit.per().stream());
  }

  /** This selection with each of its expressions replaced. */
  public Selection rewritten(UnaryOperator<Expression> rule) {
    return new Selection(
        items.stream().map(rule).toList(),
        distinct,
        order.stream().map(key -> new SortKey(rule.apply(key.value()), key.descending())).toList(),
        limit == null
            ? null
            : new Limit(limit.count(), limit.offset(), limit.per().stream().map(rule).toList()));
  }

  /** An entry of ORDER BY. NULL is lowest. */
  public record SortKey(Expression value, boolean descending) {}

  /** {@code LIMIT count OFFSET offset PER per}. */
  public record Limit(long count, long offset, List<Expression> per) {
    /** How many of the best results it looks at. */
    public long reach() {
      return count > Long.MAX_VALUE - offset ? Long.MAX_VALUE : count + offset;
    }
  }
}
