package dev.millrace.model.esl;

import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.query.DatabaseQuery;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.Link;
import dev.millrace.model.query.Selection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An SQL query in the body of a routine.
 *
 * @param selects the operands of UNION, whose items have the types of {@code schema}
 * @param unionAll for each operand after the first, whether it is joined by UNION ALL
 * @param overall ORDER BY and LIMIT of a whole UNION, over its rows as source 0
 */
public record LocalQuery(
    Schema schema, List<Select> selects, List<Boolean> unionAll, @Nullable Selection overall) {
  /**
   * One SELECT, or one row of VALUES.
   *
   * @param links one for each entry of FROM after the first
   */
  public record Select(
      List<From> from,
      List<Link> links,
      @Nullable Expression where,
      @Nullable Grouping grouping,
      Selection selection) {}

  /** An entry of FROM. */
  public sealed interface From {
    /** What it reads of the entries before it, and so is asked anew for each of their rows. */
    default List<Expression> arguments() {
      return List.of();
    }

    <R> R accept(Visitor<R> visitor);
  }

  /** One method for each kind of entry. */
  public interface Visitor<R> {
    R stored(Stored stored);

    R derived(Derived derived);

    R called(Called called);

    R fetched(Fetched fetched);
  }

  /** One of the routine's tables. */
  public record Stored(int table) implements From {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.stored(this);
    }
  }

  /** A subquery. */
  public record Derived(LocalQuery query) implements From {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.derived(this);
    }
  }

  /** {@code TABLE(function(arguments))}. */
  public record Called(String function, List<Expression> arguments) implements From {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.called(this);
    }
  }

  /** A {@code (DATABASE ...)} source. */
  public record Fetched(DatabaseQuery query) implements From {
    @Override
    public List<Expression> arguments() {
      return query.parameters();
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.fetched(this);
    }
  }
}
