package dev.millrace.planner.statement;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Lookup;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.Source;
import dev.millrace.parser.ast.Statement;
import dev.millrace.planner.declare.Relation;
import dev.millrace.planner.query.Cells;
import dev.millrace.planner.query.OperatorCells;
import dev.millrace.planner.query.Queries;
import dev.millrace.planner.query.RowBinder;
import dev.millrace.planner.query.Scope;
import dev.millrace.planner.query.Table;
import dev.millrace.planner.wire.Part;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first operator of an ON statement. It passes on the trigger rows that satisfy WHEN, with a
 * column for each value that the rest of the statement takes from them.
 */
final class Gate {
  private final Queries queries;
  private final Statement.Trigger trigger;
  private final String label;
  private final List<Part> parts;
  private final Table table;
  private final Source source;
  private final OperatorCells cells;
  private final Map<Expression, Integer> carried = new LinkedHashMap<>();

  /** The parts of the statement are added to the list. */
  Gate(Queries queries, Statement.Trigger trigger, String label, List<Part> parts) {
    this.queries = queries;
    this.trigger = trigger;
    this.label = label;
    this.parts = parts;
    Statement.Aliased stream = trigger.stream();
    Relation relation = queries.catalog().relation(stream.name());
    this.table = new Table(stream.alias(), stream.name().text(), relation.schema(), false);
    this.source =
        new Source(
            queries.windows().arrivals(relation, span(), label, parts),
            stream.alias().text(),
            null);
    this.cells = queries.cells(label, parts);
  }

  Span span() {
    return trigger.stream().name().span();
  }

  /** The cells of the gate itself. */
  OperatorCells cells() {
    return cells;
  }

  /** A scope with the trigger as source 0, and the others after it. */
  Scope scope(Cells read, List<Table> others) {
    return new Scope(
        queries.catalog().globals(),
        Scope.Kind.CONTINUOUS,
        Stream.concat(Stream.of(table), others.stream()).toList(),
        read,
        null);
  }

  @Nullable Expression when(Scope scope) {
    return trigger.when() == null
        ? null
        : new RowBinder(scope, "WHEN", 1).condition(trigger.when());
  }

  /** Has the gate compute a value, and gives its column of the row that is passed on. */
  Expression carry(Expression value, int asSource) {
    return new Expression.Field(
        asSource, carried.computeIfAbsent(value, added -> carried.size()), value.type());
  }

  /** Of the rows that are passed on. */
  Schema schema() {
    List<Column> columns = new ArrayList<>();
    for (Expression value : carried.keySet()) {
      columns.add(
          value instanceof Expression.Field field
              ? table.schema().column(field.column())
              : new Column("$" + (columns.size() + 1), value.type()));
    }
    return new Schema(columns);
  }

  /** Adds the gate to the parts, once all values are carried. */
  void publish(@Nullable Expression when, List<Lookup> lookups, String into) {
    Results results = new Results(Selection.of(List.copyOf(carried.keySet())), null, into);
    parts.add(
        new Part(
            new Operator.Select(
                Part.UNNAMED, source, cells.all(), lookups, when, List.of(), results),
            label,
            span(),
            true,
            null));
  }
}
