package dev.millrace.planner.query;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.esl.LocalQuery;
import dev.millrace.model.esl.Subquery;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.query.DatabaseQuery;
import dev.millrace.model.query.Selection;
import dev.millrace.parser.ast.From;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Ordering;
import dev.millrace.parser.ast.Query;
import dev.millrace.parser.ast.Select;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Declared;
import dev.millrace.planner.bind.DeclaredRoutines;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.declare.Variable;
import dev.millrace.planner.function.Functions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Analyses the queries of one statement of a routine, or of one subquery in an expression. A name
 * that a query lacks is looked for in the queries around it, and then among the parameters.
 */
public final class LocalQueries implements Cells {
  private final BodyNames names;
  private final Globals globals;
  private final Problems problems;

  /** The clause that holds this subquery. */
  private final @Nullable RowBinder holder;

  /** What is read of the holder's rows, by CELL slot. */
  private final List<Expression> outer = new ArrayList<>();

  public LocalQueries(BodyNames names) {
    this(names, null);
  }

  private LocalQueries(BodyNames names, @Nullable RowBinder holder) {
    this.names = names;
    this.globals = names.globals();
    this.problems = globals.problems();
    this.holder = holder;
  }

  public Scope scope(List<Table> tables) {
    return new Scope(globals, Scope.Kind.SNAPSHOT, tables, this, null);
  }

  /** A query whose columns have the names and types that its select lists give them. */
  public LocalQuery query(Query query) {
    return unite(query, problems.each(query.selects(), Operand::new));
  }

  /** A query whose rows have a schema, into which {@code mapping} takes a select list. */
  public LocalQuery query(
      Query query, Schema schema, Function<List<SelectItem>, List<Expression>> mapping) {
    List<Operand> operands = problems.each(query.selects(), Operand::new);
    if (query.ordering() == null
        && !query.unionAll().contains(false)
        && operands.stream().noneMatch(operand -> operand.selection.distinct())) {
      return new LocalQuery(
          schema,
          problems.each(operands, operand -> operand.select(mapping.apply(operand.items()))),
          query.unionAll(),
          null);
    }
    // Rows are compared as they were selected, and converted afterwards.
    LocalQuery inner = unite(query, operands);
    List<SelectItem> first = operands.get(0).items();
    List<SelectItem> columns =
        IntStream.range(0, first.size())
            .mapToObj(
                i ->
                    first
                        .get(i)
                        .with(
                            operands.stream()
                                    .allMatch(
                                        operand ->
                                            operand.items().get(i).value().equals(Functions.NULL))
                                ? Functions.NULL
                                : new Expression.Field(0, i, inner.schema().column(i).type())))
            .toList();
    return over(inner, schema, mapping.apply(columns));
  }

  private static LocalQuery over(LocalQuery inner, Schema schema, List<Expression> items) {
    LocalQuery.Select select =
        new LocalQuery.Select(
            List.of(new LocalQuery.Derived(inner)), List.of(), null, null, Selection.of(items));
    return new LocalQuery(schema, List.of(select), List.of(), null);
  }

  private LocalQuery unite(Query query, List<Operand> operands) {
    // The operands of SQL's UNION go by position, whatever their items are called.
    List<Name> columns =
        operands.get(0).items().stream().map(item -> new Name(item.name(), item.span())).toList();
    ColumnMapping mapping =
        new ColumnMapping(
            globals, "the UNION", columns, query.selects().get(operands.size() - 1).span());
    Schema schema = mapping.infer(operands.stream().map(Operand::items).toList());
    Ordering ordering = query.ordering();
    return new LocalQuery(
        schema,
        problems.each(operands, operand -> operand.select(mapping.map(operand.items(), schema))),
        query.unionAll(),
        ordering == null ? null : overall(ordering, schema));
  }

  private Selection overall(Ordering ordering, Schema schema) {
    Table rows = new Table(new Name("", ordering.span()), "", schema, true);
    Scope scope = scope(List.of(rows));
    return Orderings.of(
        rows.fields(0),
        false,
        ordering,
        (term, place) ->
            Clauses.byNumber(term, place, rows.fields(0), globals)
                .orElseGet(() -> new RowBinder(scope, place + " of a UNION", 1).bind(term)),
        globals);
  }

  @Override
  public Declared<Variable> variables() {
    return new Declared<>();
  }

  @Override
  public Expression variable(Variable variable) {
    throw new IllegalArgumentException("not a variable of this scope: " + variable);
  }

  @Override
  public Expression subquery(Term.Subquery subquery, Scope scope) {
    return subquery(subquery, new RowBinder(scope, "a subquery", scope.tables().size()));
  }

  /** A subquery in a clause, which it may read. */
  Expression subquery(Term.Subquery term, RowBinder clause) {
    LocalQueries inner = new LocalQueries(names, clause);
    LocalQuery query = inner.query(term.query());
    List<Expression> arguments = new ArrayList<>(inner.outer);
    if (term.use() == Subquery.Use.EXISTS) {
      return call(new Subquery(term.use(), query, arguments.size()), arguments, Type.BOOLEAN);
    }
    Type type = OperatorCells.onlyColumn(query.schema(), term, problems);
    Term operand = term.operand();
    if (operand == null) {
      return call(new Subquery(term.use(), query, arguments.size()), arguments, type);
    }
    Expression column = new Expression.Field(0, 0, type);
    Expression value = clause.bind(operand);
    List<Expression> sides =
        problems
            .typed(
                term.span(),
                List.of(),
                () -> Functions.operator(Builtin.EQUAL, List.of(value, column)))
            .children();
    if (!sides.get(1).equals(column)) {
      query =
          over(query, Schema.of(new Column("value", sides.get(1).type())), List.of(sides.get(1)));
    }
    arguments.add(sides.get(0));
    return call(new Subquery(term.use(), query, inner.outer.size()), arguments, Type.BOOLEAN);
  }

  private Expression call(Subquery subquery, List<Expression> arguments, Type type) {
    return new Expression.UserCall(names.add(subquery), arguments, type);
  }

  /** A call that means something else in a body than elsewhere; null for any other. */
  @Nullable Expression ownCall(Term.Call call) {
    Name function = call.function();
    if ((function.is("PREV") || function.is("GETTIMESTAMP"))
        && !globals.functions().has(function.text())
        && !globals.routines().isAggregate(function.text())) {
      throw problems.reject(
          "not-in-body",
          call.span(),
          function
              + " reads the arrivals of a stream, and a body sees only its arguments and tables",
          "pass the value as an argument, or keep it in a table; NOW() is the time of the trigger");
    }
    return names.oldest(call);
  }

  BodyNames names() {
    return names;
  }

  /** Whether a query around this one has the column or the source that a reference names. */
  boolean isAround(Term.Reference term) {
    return holder != null && holder.canRead(term);
  }

  /** What a reference that the query itself lacks stands for, if anything. */
  @Nullable Expression outside(Term.Reference term) {
    if (holder == null || !holder.canRead(term)) {
      return term.qualifier() == null ? names.value(term.name().text()) : null;
    }
    Expression value = holder.reference(term);
    if (!outer.contains(value)) {
      outer.add(value);
    }
    return new Expression.Slot(Expression.Area.CELL, outer.indexOf(value), value.type());
  }

  private void refuse(@Nullable Span span, String clause) {
    if (span != null) {
      throw problems.reject(
          "not-in-body",
          span,
          clause + " belongs to continuous queries; a body reads the rows that its tables hold now",
          "remove it, and filter with WHERE or LIMIT");
    }
  }

  /** One SELECT, analysed up to the types of its columns. */
  private final class Operand {
    private final List<LocalQuery.From> from = new ArrayList<>();
    private final List<Table> tables = new ArrayList<>();
    private final Clauses clauses;
    private final Selection selection;

    Operand(Select select) {
      refuse(select.slice() == null ? null : select.slice().span(), "WINDOW");
      refuse(select.output() == null ? null : select.output().span(), "OUTPUT");
      select.from().forEach(entry -> tables.add(table(entry)));
      TableCalls.checkLinks(select.from(), problems);
      clauses = new Clauses(select, scope(tables));
      selection = clauses.selection();
    }

    List<SelectItem> items() {
      return clauses.items();
    }

    private Table table(From entry) {
      refuse(entry.keeps().isEmpty() ? null : entry.keeps().get(0).span(), "KEEP");
      if (entry.subquery() != null) {
        LocalQuery subquery = query(entry.subquery());
        from.add(new LocalQuery.Derived(subquery));
        return Table.of(entry, subquery.schema(), true);
      }
      Term.Call call = entry.function();
      if (call != null) {
        DeclaredRoutines.Signature callee = globals.routines().tableFunction(call.function());
        from.add(
            new LocalQuery.Called(
                callee.name(),
                TableCalls.arguments(callee, call, scope(List.copyOf(tables)), tables.size())));
        return TableCalls.table(entry, callee);
      }
      if (entry.database() != null) {
        DatabaseQuery query = names.database(entry.database(), scope(List.copyOf(tables)));
        from.add(new LocalQuery.Fetched(query));
        return Table.of(entry, query.schema(), true);
      }
      int number = names.table(Objects.requireNonNull(entry.name()));
      from.add(new LocalQuery.Stored(number));
      return Table.of(entry, names.tables().get(number).schema(), true);
    }

    LocalQuery.Select select(List<Expression> columns) {
      return new LocalQuery.Select(
          from,
          clauses.links(),
          clauses.where(),
          clauses.grouped() ? clauses.grouping() : null,
          Orderings.withItems(selection, columns));
    }
  }
}
