package dev.millrace.planner.esl;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.esl.Change;
import dev.millrace.model.esl.LocalQuery;
import dev.millrace.model.esl.LocalTable;
import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.expression.Expression;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Routine;
import dev.millrace.parser.ast.Statement;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.DeclaredRoutines.Signature;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.query.BodyNames;
import dev.millrace.planner.query.LocalQueries;
import dev.millrace.planner.query.RowBinder;
import dev.millrace.planner.query.Scope;
import dev.millrace.planner.query.SelectItem;
import dev.millrace.planner.query.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Analyses the statements of a routine. */
final class BodyStatements implements Routine.Visitor<Change> {
  private final BodyNames names;
  private final Signature signature;
  private final Globals globals;
  private final Problems problems;

  BodyStatements(BodyNames names, Signature signature, Globals globals) {
    this.names = names;
    this.signature = signature;
    this.globals = globals;
    this.problems = globals.problems();
  }

  List<Change> block(List<Routine.Action> actions) {
    List<Change> changes = new ArrayList<>();
    problems.forEach(
        actions,
        action -> {
          Change change = action.accept(this);
          if (names.takeOldestUse()) {
            changes.add(new Change.ReadOldest());
          }
          changes.add(change);
        });
    return changes;
  }

  @Override
  public Change insert(Routine.Insert insert) {
    Name name = insert.destination().name();
    if (name.is("RETURN")) {
      return new Change.Return(rows(insert, signature.result(), "RETURN"));
    }
    int number = names.table(name);
    if (signature.kind() == SqlRoutine.Kind.WINDOW_AGGREGATE && number == SqlRoutine.INWINDOW) {
      throw problems.reject(
          "writes-inwindow",
          name.span(),
          "each row is added to inwindow before the blocks run, and nothing else is",
          "remove this INSERT, or keep the rows in a table of your own");
    }
    LocalTable table = names.tables().get(number);
    return new Change.Insert(number, rows(insert, table.schema(), table.name()));
  }

  private LocalQuery rows(Routine.Insert insert, Schema schema, String target) {
    List<Integer> listed = columns(insert.destination().columns(), schema, target, problems);
    return new LocalQueries(names)
        .query(insert.rows(), schema, items -> values(items, listed, schema, target));
  }

  /** Items go to a column list, else by name if the select list names them so, else by position. */
  private List<Expression> values(
      List<SelectItem> items, List<Integer> listed, Schema schema, String target) {
    List<Integer> named =
        items.stream().map(item -> schema.indexOf(item.name())).distinct().toList();
    boolean byName =
        items.stream().anyMatch(SelectItem::aliased)
            && named.size() == items.size()
            && !named.contains(-1);
    List<Integer> columns =
        !listed.isEmpty()
            ? listed
            : byName ? named : IntStream.range(0, schema.size()).boxed().toList();
    if (columns.size() != items.size()) {
      throw problems.reject(
          "column-count",
          items.get(Math.min(columns.size(), items.size() - 1)).span(),
          "%s takes %d value%s here (%s), but is given %d"
              .formatted(
                  target,
                  columns.size(),
                  columns.size() == 1 ? "" : "s",
                  Problems.list(
                      columns.stream().map(column -> schema.column(column).name()).toList()),
                  items.size()),
          "give one value for each column, or list the columns after " + target);
    }
    List<Expression> values =
        new ArrayList<>(schema.types().stream().map(Expression.Constant::nullOf).toList());
    problems.forEach(
        IntStream.range(0, items.size()).boxed().toList(),
        i ->
            set(values, schema, columns.get(i), items.get(i).value(), items.get(i).span(), target));
    return values;
  }

  private void set(
      List<Expression> row, Schema schema, int index, Expression value, Span span, String table) {
    Column column = schema.column(index);
    String target =
        table.equals("RETURN") && !signature.namesColumns()
            ? "the result of " + signature.name()
            : "column " + column.name() + " of " + table;
    row.set(index, globals.routines().convert(value, span, column.type(), target));
  }

  @Override
  public Change update(Routine.Update update) {
    int number = names.table(update.table().name());
    Table table = table(number, update.table());
    Scope scope = new LocalQueries(names).scope(List.of(table));
    List<Integer> columns =
        columns(
            update.assignments().stream().map(Statement.Assignment::name).toList(),
            table.schema(),
            table.relation(),
            problems);
    List<Expression> row = new ArrayList<>(table.fields(0));
    problems.forEach(
        IntStream.range(0, columns.size()).boxed().toList(),
        i -> {
          Statement.Assignment assignment = update.assignments().get(i);
          Name qualifier = assignment.qualifier();
          if (qualifier != null && !qualifier.is(table.alias().text())) {
            throw problems.reject(
                "unknown-source",
                qualifier.span(),
                "this UPDATE changes " + table.alias() + " alone",
                "write the column without a qualifier");
          }
          Expression value = new RowBinder(scope, "SET", 1).bind(assignment.value());
          set(
              row,
              table.schema(),
              columns.get(i),
              value,
              assignment.value().span(),
              table.relation());
        });
    return new Change.Update(number, where(update.where(), scope), row);
  }

  @Override
  public Change delete(Routine.Delete delete) {
    int number = names.table(delete.table().name());
    Scope scope = new LocalQueries(names).scope(List.of(table(number, delete.table())));
    return new Change.Delete(number, where(delete.where(), scope));
  }

  @Override
  public Change run(Routine.Run run) {
    return new Change.Run(new LocalQueries(names).query(run.query()));
  }

  private Table table(int number, Statement.Aliased written) {
    LocalTable table = names.tables().get(number);
    return new Table(written.alias(), table.name(), table.schema(), true);
  }

  private static @Nullable Expression where(@Nullable Term where, Scope scope) {
    return where == null ? null : new RowBinder(scope, "WHERE", 1).condition(where);
  }

  /** The places of columns that are each named once. */
  static List<Integer> columns(List<Name> listed, Schema schema, String table, Problems problems) {
    List<String> known = schema.columns().stream().map(Column::name).toList();
    Set<String> seen = new HashSet<>();
    return problems.each(
        listed,
        name -> {
          if (schema.indexOf(name.text()) < 0) {
            throw problems.reject(
                "unknown-column",
                name.span(),
                table + " has no column " + name,
                Problems.suggest(name.text(), known, "its columns are " + Problems.list(known)));
          }
          if (!seen.add(name.key())) {
            throw problems.reject(
                "duplicate-name", name.span(), name + " is listed twice", "remove one of them");
          }
          return schema.indexOf(name.text());
        });
  }
}
