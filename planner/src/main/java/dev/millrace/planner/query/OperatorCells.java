package dev.millrace.planner.query;

import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.query.Cell;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Declared;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.declare.Variable;
import dev.millrace.planner.wire.Part;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The cells of one operator. The parts of its scalar subqueries come just before it. */
public final class OperatorCells implements Cells {
  private final Queries queries;
  private final String label;
  private final List<Part> before;
  private final Map<Cell, Integer> cells = new LinkedHashMap<>();

  OperatorCells(Queries queries, String label, List<Part> before) {
    this.queries = queries;
    this.label = label;
    this.before = before;
  }

  /** In the order of their slots. */
  public List<Cell> all() {
    return List.copyOf(cells.keySet());
  }

  @Override
  public Declared<Variable> variables() {
    return queries.catalog().variables();
  }

  @Override
  public Expression variable(Variable variable) {
    return slot(variable.cell());
  }

  @Override
  public Expression subquery(Term.Subquery subquery, Scope holder) {
    Queries.Derived derived = queries.derive(subquery.query(), label, "-scalar", holder, before);
    Type type = onlyColumn(derived.schema(), subquery, queries.catalog().globals().problems());
    return slot(new Cell(derived.channel(), Expression.Constant.nullOf(type)));
  }

  static Type onlyColumn(Schema schema, Term.Subquery subquery, Problems problems) {
    if (schema.size() != 1) {
      throw problems.reject(
          "column-count",
          subquery.span(),
          "a scalar subquery has one column, and this one has " + schema.size(),
          "select one value, or move the subquery to FROM");
    }
    return schema.column(0).type();
  }

  private Expression slot(Cell cell) {
    return new Expression.Slot(
        Expression.Area.CELL,
        cells.computeIfAbsent(cell, added -> cells.size()),
        cell.initial().type());
  }
}
