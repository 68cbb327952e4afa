package dev.millrace.planner.query;

import dev.millrace.model.Schema;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.UserFunction;
import dev.millrace.model.plan.Mirroring;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.SnapshotQuery;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Analyses SQL over the PUBLIC windows of a program. */
public final class Snapshots {
  private final Program program;
  private final Globals globals;
  private final Problems problems;
  private final Declared<Operator.Publish> windows = new Declared<>();

  public Snapshots(Program program, Globals globals) {
    this.program = program;
    this.globals = globals;
    this.problems = globals.problems();
    program.publicWindows().forEach(publish -> windows.define(publish.window(), publish));

    for (SqlRoutine routine : program.routines()) {
      globals
          .routines()
          .of(routine.kind())
          .define(routine.name(), DeclaredRoutines.Signature.of(routine));
    }
    for (UserFunction function : program.functions()) {
      globals
          .functions()
          .define(
              function.name(),
              new Globals.Signature(
                  function.name(),
                  function.locals().subList(0, function.parameters()),
                  function.returns()));
    }
  }

  public SnapshotQuery query(Query query) {
    return query(query, null);
  }

  private SnapshotQuery query(Query query, @Nullable Scope holder) {
    List<Operand> operands = problems.each(query.selects(), select -> new Operand(select, holder));
    List<SelectItem> first = operands.get(0).clauses.items();
    // The operands of SQL's UNION go by position, whatever their items are called.
    List<Name> names = first.stream().map(item -> new Name(item.name(), item.span())).toList();
    ColumnMapping mapping =
        new ColumnMapping(
            globals, "the UNION", names, query.selects().get(operands.size() - 1).span());
    Schema schema =
        mapping.infer(operands.stream().map(operand -> operand.clauses.items()).toList());
    List<SnapshotQuery.Select> selects =
        problems.each(
            operands, operand -> operand.select(mapping.map(operand.clauses.items(), schema)));
    Ordering ordering = query.ordering();
    return new SnapshotQuery(
        schema, selects, query.unionAll(), ordering == null ? null : overall(ordering, schema));
  }

  private Selection overall(Ordering ordering, Schema schema) {
    Table rows = new Table(new Name("", ordering.span()), "", schema, true);
    Scalars scalars = new Scalars();
    Scope scope = new Scope(globals, Scope.Kind.SNAPSHOT, List.of(rows), scalars, null);
    Selection selection =
        Orderings.of(
            rows.fields(0),
            false,
            ordering,
            (term, place) ->
                Clauses.byNumber(term, place, rows.fields(0), globals)
                    .orElseGet(() -> new RowBinder(scope, place + " of a UNION", 1).bind(term)),
            globals);
    if (!scalars.queries.isEmpty()) {
      throw problems.reject(
          "not-in-snapshot",
          ordering.span(),
          "the ORDER BY of a UNION reads its columns alone",
          "select the subquery's value as a column");
    }
    return selection;
  }

  private Operator.Publish window(Name name) {
    if (windows.has(name.text())) {
      return windows.get(name.text());
    }
    boolean exists = program.channels().stream().anyMatch(channel -> name.is(channel.name()));
    String known =
        windows.names().isEmpty()
            ? "this project has none; declare one with CREATE PUBLIC WINDOW"
            : "the PUBLIC windows are " + Problems.list(windows.names());
    throw problems.reject(
        "not-public",
        name.span(),
        exists
            ? name + " is not a PUBLIC window, and a snapshot query reads only those"
            : "there is no PUBLIC window " + name,
        exists ? known : Problems.suggest(name.text(), windows.names(), known));
  }

  private void refuse(@Nullable Span span, String clause) {
    if (span != null) {
      throw problems.reject(
          "not-in-snapshot",
          span,
          clause
              + " belongs to continuous queries; a snapshot reads the rows that a window holds now",
          "remove it, and filter with WHERE or LIMIT");
    }
  }

  /** One SELECT, analysed up to the types of the columns of its UNION. */
  private final class Operand {
    private final List<SnapshotQuery.Table> sources = new ArrayList<>();
    private final Scalars scalars = new Scalars();
    private final Clauses clauses;
    private final Selection selection;

    Operand(Select select, @Nullable Scope holder) {
      refuse(select.slice() == null ? null : select.slice().span(), "WINDOW");
      refuse(select.output() == null ? null : select.output().span(), "OUTPUT");

      clauses =
          new Clauses(
              select,
              new Scope(
                  globals,
                  Scope.Kind.SNAPSHOT,
                  problems.each(select.from(), this::table),
                  scalars,
                  holder));
      selection = clauses.selection();
    }

    private Table table(From from) {
      refuse(from.keeps().isEmpty() ? null : from.keeps().get(0).span(), "KEEP");
      if (from.function() != null) {
        throw problems.reject(
            "not-in-snapshot",
            from.span(),
            "a snapshot query reads PUBLIC windows, not table functions",
            "call the function in the statement that feeds the window");
      }
      if (from.subquery() != null) {
        SnapshotQuery subquery = query(from.subquery());
        sources.add(new SnapshotQuery.Table(null, subquery));
        return Table.of(from, subquery.schema(), true);
      }
      Operator.Publish window = window(Objects.requireNonNull(from.name()));
      sources.add(new SnapshotQuery.Table(window.id(), null));
      return Table.of(
          from, Mirroring.declared(program.channel(window.source().channel()).schema()), true);
    }

    SnapshotQuery.Select select(List<Expression> columns) {
      return new SnapshotQuery.Select(
          sources,
          clauses.links(),
          scalars.queries,
          clauses.where(),
          clauses.grouped() ? clauses.grouping() : null,
          Orderings.withItems(selection, columns));
    }
  }

  /** The scalar subqueries of one SELECT. A snapshot sees no variable. */
  private final class Scalars implements Cells {
    private final List<SnapshotQuery> queries = new ArrayList<>();

    @Override
    public Declared<Variable> variables() {
      return new Declared<>();
    }

    @Override
    public Expression variable(Variable variable) {
      throw new IllegalArgumentException("not a variable of this scope: " + variable);
    }

    @Override
    public Expression subquery(Term.Subquery subquery, Scope holder) {
      SnapshotQuery scalar = query(subquery.query(), holder);
      queries.add(scalar);
      return new Expression.Slot(
          Expression.Area.CELL,
          queries.size() - 1,
          OperatorCells.onlyColumn(scalar.schema(), subquery, problems));
    }
  }
}
