package dev.millrace.planner.query;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.esl.LocalTable;
import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.esl.Subquery;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.query.DatabaseQuery;
import dev.millrace.parser.ast.DatabaseSource;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.SchemaClause;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.DeclaredRoutines.Signature;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What every statement of one routine can name, and the subqueries that they hold. */
public final class BodyNames {
  private static final String SQLCODE = "SQLCODE";

  private final Globals globals;
  private final Problems problems;
  private final Signature signature;
  private final List<LocalTable> tables;

  /** The columns of {@code inwindow}, which have the first slots. */
  private final Schema window;

  private final List<Subquery> subqueries = new ArrayList<>();
  private final Function<SchemaClause, Schema> schemas;
  private final Set<String> services = new LinkedHashSet<>();
  private boolean usesOldest;
  private boolean usesWindow;
  private boolean varies;

  public BodyNames(
      Globals globals,
      Signature signature,
      List<LocalTable> tables,
      Function<SchemaClause, Schema> schemas) {
    this.schemas = schemas;
    this.globals = globals;
    this.problems = globals.problems();
    this.signature = signature;
    this.tables = tables;
    window = hasWindow() ? tables.get(SqlRoutine.INWINDOW).schema() : Schema.of();
  }

  private boolean hasWindow() {
    return signature.kind() == SqlRoutine.Kind.WINDOW_AGGREGATE;
  }

  Globals globals() {
    return globals;
  }

  public List<LocalTable> tables() {
    return tables;
  }

  public List<Subquery> subqueries() {
    return List.copyOf(subqueries);
  }

  /** Whether the body has used something that can differ from run to run, such as NOW. */
  public boolean varies() {
    return varies;
  }

  void markVarying() {
    varies = true;
  }

  /** The databases that the body reads. */
  public List<String> services() {
    return List.copyOf(services);
  }

  /** Plans a database source, whose marks read a scope. */
  DatabaseQuery database(DatabaseSource source, Scope scope) {
    if (!source.clears().isEmpty()) {
      throw problems.reject(
          "not-in-body",
          source.clears().get(0).stream().span(),
          "a body sees no stream, so its CACHE has no CLEAR ON",
          "bound the cache with MAXIMUM AGE");
    }
    List<Expression> marks =
        new RowBinder(scope, "the SQL", scope.tables().size()).bindAll(source.sql().marks());
    DatabaseQuery query =
        DatabaseSources.query(source, marks, schemas.apply(source.schema()), globals);
    services.add(query.service());
    markVarying();
    return query;
  }

  /** Whether {@code oldest} has been used since this was last asked. */
  public boolean takeOldestUse() {
    boolean used = usesOldest;
    usesOldest = false;
    return used;
  }

  /** Whether {@code inwindow} has been used in any way since this was last asked. */
  public boolean takeWindowUse() {
    boolean used = usesWindow;
    usesWindow = false;
    return used;
  }

  /** The number of a table. */
  public int table(Name name) {
    List<String> known = tables.stream().map(LocalTable::name).toList();
    for (int table = 0; table < known.size(); table++) {
      if (name.is(known.get(table))) {
        usesWindow |= hasWindow() && table == SqlRoutine.INWINDOW;
        return table;
      }
    }
    throw problems.reject(
        "unknown-table",
        name.span(),
        signature.name() + " has no table " + name,
        name.is("inwindow")
            ? "only a WINDOW AGGREGATE has inwindow"
            : Problems.suggest(
                name.text(),
                known,
                "a body reads and writes its own tables; declare it with TABLE "
                    + name
                    + "(column type, ...);"));
  }

  public Expression parameter(int index) {
    return slot(window.size() + index, signature.parameters().column(index).type());
  }

  /** The parameters, and SQLCODE. */
  List<String> valueNames() {
    return Stream.concat(
            signature.parameters().columns().stream().map(Column::name), Stream.of(SQLCODE))
        .toList();
  }

  /** A parameter or SQLCODE, if one has the name. */
  @Nullable Expression value(String name) {
    int index = signature.parameters().indexOf(name);
    if (index >= 0) {
      return parameter(index);
    }
    return name.equalsIgnoreCase(SQLCODE)
        ? slot(window.size() + signature.parameters().size(), Type.INTEGER)
        : null;
  }

  /** {@code oldest(column)} or {@code oldest().column}; null for any other call. */
  @Nullable Expression oldest(Term.Call call) {
    if (!call.function().is("oldest") || (!hasWindow() && isDeclared(call.function().text()))) {
      return null;
    }
    if (!hasWindow()) {
      throw problems.reject(
          "unknown-function",
          call.span(),
          "oldest reads inwindow, which only a WINDOW AGGREGATE has",
          "write WINDOW AGGREGATE " + signature.name() + ", and call it with OVER");
    }
    List<String> known = window.columns().stream().map(Column::name).toList();
    Name column = call.arguments().isEmpty() ? call.column() : null;
    if (call.column() == null
        && call.arguments().size() == 1
        && call.arguments().get(0) instanceof Term.Reference written) {
      column = written.name();
    }
    if (column == null || call.distinct() || call.filter() != null) {
      throw problems.reject(
          "bad-arguments",
          call.span(),
          "oldest reads one column of inwindow",
          "write oldest(column) or oldest().column");
    }
    int index = window.indexOf(column.text());
    if (index < 0) {
      throw problems.reject(
          "unknown-column",
          column.span(),
          "inwindow has no column " + column,
          Problems.suggest(column.text(), known, "its columns are " + Problems.list(known)));
    }
    usesOldest = true;
    usesWindow = true;
    return slot(index, window.column(index).type());
  }

  private boolean isDeclared(String function) {
    return globals.functions().has(function) || globals.routines().isAggregate(function);
  }

  /** Adds a subquery, and gives the name that it is called by. */
  String add(Subquery subquery) {
    if (!subqueries.contains(subquery)) {
      subqueries.add(subquery);
    }
    return Subquery.nameOf(subqueries.indexOf(subquery));
  }

  private static Expression slot(int index, Type type) {
    return new Expression.Slot(Expression.Area.LOCAL, index, type);
  }
}
