package dev.millrace.model.query;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.window.Schedule;
import java.util.List;

/**
 * An OUTPUT clause.
 *
 * @param per the clause's groups, in the scope of the select list; none if it is ungrouped
 * @param followsGroupBy whether those are GROUP BY's own groups, which ALL drops once they empty
 */
public record OutputClause(Rule rule, List<Expression> per, boolean followsGroupBy) {
  /** When results leave. */
  public sealed interface Rule {
    <R> R accept(Visitor<R> visitor);
  }

  /** One method for each rule. */
  public interface Visitor<R> {
    R ticks(Ticks ticks);

    R byTime(ByTime byTime);

    R byRows(ByRows byRows);

    R onArrival();

    R onChange();
  }

  /** {@code [ALL] EVERY interval} and {@code [ALL] AT times}. */
  public record Ticks(Schedule schedule, boolean all) implements Rule {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.ticks(this);
    }
  }

  /** How a rule uses its interval or count. EVERY with an interval is {@link Ticks}. */
  public enum Form {
    EVERY,
    AFTER,
    FIRST_WITHIN
  }

  /** {@code AFTER interval} and {@code FIRST WITHIN interval}. */
  public record ByTime(Form form, long micros) implements Rule {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.byTime(this);
    }
  }

  /** {@code EVERY n ROWS}, {@code AFTER n ROWS} and {@code FIRST WITHIN n ROWS}. */
  public record ByRows(Form form, long count) implements Rule {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.byRows(this);
    }
  }

  /** {@code ON ARRIVAL}. */
  public record OnArrival() implements Rule {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.onArrival();
    }
  }

  /** {@code ON CHANGE}. */
  public record OnChange() implements Rule {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.onChange();
    }
  }
}
