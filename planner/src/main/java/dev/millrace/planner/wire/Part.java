package dev.millrace.planner.wire;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operator before it has its id, with what the text says about it.
 *
 * @param label the readable start of its id
 * @param span where a loop through it is reported
 * @param statement whether it takes a turn of its own, as opposed to being made up
 * @param splitBy its GROUP BY or PER, in the scope of its items; null if it keeps no state
 * @param last the operator that publishes its results, if it is an earlier link of a chain
 */
public record Part(
    Operator operator,
    String label,
    Span span,
    boolean statement,
    @Nullable List<Expression> splitBy,
    @Nullable Operator last) {
  /** The id of an operator that is not named yet. */
  public static final String UNNAMED = "";

  public Part(
      Operator operator,
      String label,
      Span span,
      boolean statement,
      @Nullable List<Expression> splitBy) {
    this(operator, label, span, statement, splitBy, null);
  }

  /** A step that the planner has made up, which has no timers and passes rows on at once. */
  public static Part madeUp(Operator operator, String label, Span span) {
    return new Part(operator, label, span, false, null);
  }
}
