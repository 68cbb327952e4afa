package dev.millrace.model.query;

import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * A conjunct that an index of one source can answer.
 *
 * @param key pure, over the row of that source as source 0
 * @param value the other side, as it was written
 */
public record Equality(Expression key, Expression value) {
  /** The ways, if any, in which a conjunct equates something with a key of the source. */
  public static Stream<Equality> of(Expression conjunct, int source) {
    if (!(conjunct instanceof Expression.Call call) || call.function() != Builtin.EQUAL) {
      return Stream.empty();
    }
    List<Expression> sides = call.arguments();
    return Stream.of(0, 1)
        .filter(side -> isKey(sides.get(side), source))
        .filter(side -> !SearchTerms.isRandom(sides.get(1 - side)))
        .map(side -> new Equality(Expressions.onSource(sides.get(side), 0), sides.get(1 - side)));
  }

  private static boolean isKey(Expression side, int source) {
    BitSet sources = Expressions.sources(side);
    return sources.cardinality() == 1 && sources.get(source) && Expressions.isPure(side);
  }
}
