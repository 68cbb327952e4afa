package dev.millrace.planner.statement;

import dev.millrace.model.Column;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Lookup;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.Source;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Statement;
import dev.millrace.planner.bind.Declared;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.declare.Variable;
import dev.millrace.planner.query.OperatorCells;
import dev.millrace.planner.query.Queries;
import dev.millrace.planner.query.RowBinder;
import dev.millrace.planner.query.Scope;
import dev.millrace.planner.wire.Part;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lowers an ON ... SET to a gate and an operator for each assignment. A row goes depth first, so
 * each assignment has reached all readers of its variable before the next one is computed.
 */
final class VariableAssignments {
  private record Assigned(
      Variable variable, Expression value, List<Part> subqueries, OperatorCells cells) {}

  private final Queries queries;
  private final Problems problems;
  private final Gate gate;
  private final List<Lookup> lookups = new ArrayList<>();
  private @Nullable Expression when;

  private VariableAssignments(Queries queries, Gate gate) {
    this.queries = queries;
    this.problems = queries.catalog().globals().problems();
    this.gate = gate;
  }

  static void lower(Statement.SetVariables statement, Queries queries, List<Part> parts) {
    Gate gate =
        new Gate(
            queries,
            statement.trigger(),
            statement.assignments().get(0).name().key() + "-when",
            parts);
    new VariableAssignments(queries, gate).lower(statement.assignments(), parts);
  }

  private void lower(List<Statement.Assignment> assignments, List<Part> parts) {
    List<Assigned> all = new ArrayList<>();
    problems.all(this::bindWhen, () -> all.addAll(problems.each(assignments, this::bind)));
    all.forEach(assigned -> parts.addAll(assigned.subqueries()));
    Source passed = new Source(queries.circuit().open(gate.schema()), "trigger", null);
    gate.publish(when, lookups, passed.channel());
    for (Assigned assigned : all) {
      Results results =
          new Results(
              Selection.of(List.of(assigned.value())), null, assigned.variable().cell().channel());
      parts.add(
          Part.madeUp(
              new Operator.Select(
                  Part.UNNAMED,
                  passed,
                  assigned.cells().all(),
                  List.of(),
                  null,
                  List.of(),
                  results),
              assigned.variable().column().name() + "-set",
              gate.span()));
    }
  }

  private void bindWhen() {
    Scope scope = gate.scope(gate.cells(), List.of());
    when = gate.when(scope);
    lookups.addAll(scope.lookups());
  }

  private Assigned bind(Statement.Assignment assignment) {
    Variable variable = variable(assignment);
    Column column = variable.column();
    List<Part> subqueries = new ArrayList<>();
    OperatorCells cells = queries.cells(column.name(), subqueries);
    Scope scope = gate.scope(cells, List.of());
    Expression value =
        new RowBinder(scope, "SET", 1)
            .assigned(assignment.value(), column.type(), "variable " + column.name());
    // PREV counts every arrival, so it is the gate that looks it up.
    int earlier = lookups.size();
    lookups.addAll(scope.lookups());
    return new Assigned(
        variable,
        Expressions.rewrite(
            value,
            node -> {
              if (node instanceof Expression.Slot slot && slot.area() == Expression.Area.LOOKUP) {
                return gate.carry(
                    new Expression.Slot(slot.area(), earlier + slot.index(), slot.type()), 0);
              }
              return node instanceof Expression.Field ? gate.carry(node, 0) : node;
            }),
        subqueries,
        cells);
  }

  private Variable variable(Statement.Assignment assignment) {
    Declared<Variable> variables = queries.catalog().variables();
    Name name = assignment.name();
    if (assignment.qualifier() != null) {
      throw problems.reject(
          "unknown-variable",
          assignment.qualifier().span(),
          "SET by itself changes variables, not columns",
          "write ON stream UPDATE window SET column = ...");
    }
    if (!variables.has(name.text())) {
      throw problems.reject(
          "unknown-variable",
          name.span(),
          "there is no variable " + name,
          Problems.suggest(
              name.text(), variables.names(), "declare it with CREATE VARIABLE type " + name));
    }
    return variables.get(name.text());
  }
}
