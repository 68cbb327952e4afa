package dev.millrace.model.pattern;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * MATCHING, or its prefix form.
 *
 * @param aliases in FROM order
 * @param ties the values that ON makes equal: each of one alias, and of one type within a list
 * @param conditions conjuncts of WHERE, tested when a match is decided. One that reads a negated
 *     alias says which rows count for it
 */
public record RowPattern(
    List<Alias> aliases,
    Shape.Within shape,
    List<List<Expression>> ties,
    List<Expression> conditions)
    implements MatchRule {
  /** So that a set of aliases fits a number. */
  public static final int MOST_ALIASES = 64;

  public RowPattern {
    if (aliases.size() > MOST_ALIASES) {
      throw new IllegalArgumentException("a pattern has too many aliases");
    }
  }

  /**
   * An entry of FROM.
   *
   * @param filter what a row must satisfy as it arrives, to be one of this alias
   * @param once whether a row that fills it in a match takes part in no later one
   */
  public record Alias(
      String name, int source, @Nullable Expression filter, boolean negated, boolean once) {}

  @Override
  public int sourceOf(int row) {
    return aliases.get(row).source();
  }

  @Override
  public Stream<Expression> expressions() {
    return Stream.of(
            aliases.stream().flatMap(alias -> Stream.ofNullable(alias.filter())),
            ties.stream().flatMap(List::stream),
            conditions.stream())
        .flatMap(Function.identity());
  }

  @Override
  public List<MatchKey> keys() {
    return PatternKeys.of(this);
  }

  @Override
  public boolean endsInAbsence() {
    return shape.term() instanceof Shape.InOrder sequence
        && !sequence.absent().get(sequence.terms().size()).isEmpty();
  }

  /** What a row of a source must satisfy to matter, over it as source 0; null if any may. */
  public @Nullable Expression filterOf(int source) {
    Set<Expression> filters = new LinkedHashSet<>();
    for (Alias alias : aliases) {
      if (alias.source() == source) {
        if (alias.filter() == null) {
          return null;
        }
        filters.add(Expressions.onSource(alias.filter(), 0));
      }
    }
    return filters.size() == 1
        ? filters.iterator().next()
        : new Expression.Call(Builtin.OR, List.copyOf(filters), Type.BOOLEAN);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.pattern(this);
  }
}
