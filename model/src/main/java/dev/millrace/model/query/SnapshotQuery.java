package dev.millrace.model.query;

import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An SQL query over PUBLIC windows, with its {@code ?} marks bound.
 *
 * @param selects the operands of UNION, whose items have the types of {@code schema}
 * @param unionAll for each operand after the first, whether it is joined by UNION ALL
 * @param overall ORDER BY and LIMIT of a whole UNION, over its rows as source 0
 */
public record SnapshotQuery(
    Schema schema, List<Select> selects, List<Boolean> unionAll, @Nullable Selection overall) {
  /**
   * One SELECT.
   *
   * @param links one for each table after the first
   * @param scalars uncorrelated scalar subqueries; number {@code i} fills CELL slot {@code i}
   */
  public record Select(
      List<Table> tables,
      List<Link> links,
      List<SnapshotQuery> scalars,
      @Nullable Expression where,
      @Nullable Grouping grouping,
      Selection selection) {}

  /** An entry of FROM: the id of the operator that publishes a window, or else a subquery. */
  public record Table(@Nullable String operator, @Nullable SnapshotQuery subquery) {}
}
