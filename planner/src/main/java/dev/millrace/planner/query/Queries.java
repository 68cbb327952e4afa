package dev.millrace.planner.query;

import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import dev.millrace.parser.ast.Query;
import dev.millrace.parser.ast.Statement;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.declare.Catalog;
import dev.millrace.planner.declare.Relation;
import dev.millrace.planner.function.Functions;
import dev.millrace.planner.wire.Circuit;
import dev.millrace.planner.wire.Part;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lowers continuous queries to parts. Each operand of a UNION is a statement of its own. */
public final class Queries {
  /**
   * The made-up channel of a subquery.
   *
   * @param columns as a select list that passes them on; a bare NULL stays one, and so fits any
   *     type
   */
  public record Derived(String channel, Schema schema, List<SelectItem> columns) {}

  private final Catalog catalog;
  private final Circuit circuit;
  private final NamedWindows windows;
  private final Problems problems;

  public Queries(Catalog catalog, Circuit circuit, NamedWindows windows) {
    this.catalog = catalog;
    this.circuit = circuit;
    this.windows = windows;
    this.problems = catalog.globals().problems();
  }

  public Catalog catalog() {
    return catalog;
  }

  public Circuit circuit() {
    return circuit;
  }

  public NamedWindows windows() {
    return windows;
  }

  /** For an operator whose subqueries are added to the parts. */
  public OperatorCells cells(String label, List<Part> parts) {
    return new OperatorCells(this, label, parts);
  }

  /** Adds the parts of a query that feeds a stream or window. */
  public void insert(Query query, Statement.Destination destination, List<Part> parts) {
    String label = catalog.writable(destination.name()).channel();
    List<ContinuousSelect> selects = analyse(query, label, null);
    List<List<Expression>> items =
        feed(destination, selects.stream().map(ContinuousSelect::items).toList());
    for (int i = 0; i < selects.size(); i++) {
      parts.addAll(selects.get(i).parts(items.get(i), label, label));
    }
  }

  /** Select lists as the columns of their destination, which may take its schema from them. */
  public List<List<Expression>> feed(
      Statement.Destination destination, List<List<SelectItem>> lists) {
    Relation relation = catalog.writable(destination.name());
    ColumnMapping mapping =
        new ColumnMapping(
            catalog.globals(),
            relation.channel(),
            destination.columns(),
            destination.name().span());
    if (relation.awaitsSchema()) {
      relation.setSchema(mapping.infer(lists));
    }
    return problems.each(lists, items -> mapping.map(items, relation.schema()));
  }

  /**
   * Adds the parts of a query that feeds a channel of its own.
   *
   * @param role what follows the label in the names of its operators
   */
  public Derived derive(
      Query query, String label, String role, @Nullable Scope holder, List<Part> parts) {
    List<ContinuousSelect> selects = analyse(query, label, holder);
    ColumnMapping mapping =
        new ColumnMapping(
            catalog.globals(),
            "the UNION",
            List.of(),
            query.selects().get(selects.size() - 1).span());
    Schema schema = mapping.infer(selects.stream().map(ContinuousSelect::items).toList());
    String channel = circuit.open(schema);
    List<List<Expression>> lists =
        problems.each(selects, select -> mapping.map(select.items(), schema));
    for (int i = 0; i < selects.size(); i++) {
      parts.addAll(selects.get(i).parts(lists.get(i), channel, label + role));
    }
    List<SelectItem> first = selects.get(0).items();
    return new Derived(
        channel,
        schema,
        IntStream.range(0, schema.size())
            .mapToObj(
                column ->
                    first
                        .get(column)
                        .with(
                            lists.stream()
                                    .allMatch(items -> items.get(column).equals(Functions.NULL))
                                ? Functions.NULL
                                : new Expression.Field(0, column, schema.column(column).type())))
            .toList());
  }

  private List<ContinuousSelect> analyse(Query query, String label, @Nullable Scope holder) {
    if (query.ordering() != null) {
      throw ContinuousSelect.nothingToCompare(
          query.ordering().span(), "ORDER BY or LIMIT", problems);
    }
    return problems.each(
        query.selects(),
        select -> new ContinuousSelect(this, OverCalls.lowered(select, catalog), label, holder));
  }
}
