package dev.millrace.planner.query;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.DatabaseQuery;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Window;
import dev.millrace.parser.ast.DatabaseSource;
import dev.millrace.parser.ast.From;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Constants;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.declare.Relation;
import dev.millrace.planner.wire.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Plans the {@code (DATABASE ...)} sources of a continuous query. To the rest of the join such a
 * source is a window that never triggers. Its channel carries the requests of CLEAR ON: rows with a
 * column for each parameter, in which NULL stands for any value.
 */
public final class DatabaseSources {
  /** The channel of a source that nothing clears. */
  private static final String NO_CLEARS = "$database";

  private static final Window STILL = new Window(null, null, List.of(), List.of());

  private final Queries queries;
  private final Globals globals;
  private final Problems problems;
  private final Scope scope;
  private final String label;
  private final List<Part> parts;

  DatabaseSources(Queries queries, Scope scope, String label, List<Part> parts) {
    this.queries = queries;
    this.globals = queries.catalog().globals();
    this.problems = globals.problems();
    this.scope = scope;
    this.label = label;
    this.parts = parts;
  }

  /** The plan of a source whose marks have been bound. */
  public static DatabaseQuery query(
      DatabaseSource source, List<Expression> parameters, Schema schema, Globals globals) {
    DatabaseSource.Cache cache = source.cache();
    return new DatabaseQuery(
        source.sql().service().text(),
        source.sql().text(),
        parameters,
        schema,
        cache == null ? null : cache(cache, globals));
  }

  private static DatabaseQuery.Cache cache(DatabaseSource.Cache cache, Globals globals) {
    Term age = cache.maximumAge();
    Term size = cache.maximumSize();
    return new DatabaseQuery.Cache(
        age == null ? Long.MAX_VALUE : new Constants(globals, "MAXIMUM AGE").span(age),
        size == null
            ? DatabaseQuery.Cache.DEFAULT_SIZE
            : (int) new Constants(globals, "MAXIMUM SIZE").count(size, 1, Integer.MAX_VALUE));
  }

  /** Fills in the sources that are databases. Call it once all the clauses have been bound. */
  void complete(List<From> from, List<Source> sources) {
    for (int index = 0; index < from.size(); index++) {
      if (from.get(index).database() != null) {
        sources.set(index, source(from.get(index), index, sources.get(index).alias()));
      }
    }
  }

  private Source source(From from, int index, String alias) {
    DatabaseSource database = Objects.requireNonNull(from.database());
    List<Table> tables = scope.tables();
    int stream =
        IntStream.range(0, tables.size())
            .filter(source -> !tables.get(source).windowed())
            .findFirst()
            .orElseThrow(
                () ->
                    problems.reject(
                        "database-without-stream",
                        from.span(),
                        "a database is asked once for each row of a stream, and this query has no source without a window",
                        "write FROM stream, (DATABASE ...), and give that stream no KEEP"));
    if (!from.keeps().isEmpty() || scope.lookups().stream().anyMatch(l -> l.source() == index)) {
      throw problems.reject(
          "database-window",
          from.span(),
          "a database source holds no rows between one trigger and the next, so it has no KEEP, PREV, FIRST or LAST",
          "use CACHE to ask less often, or insert the joined rows into a stream and read that");
    }
    List<Expression> parameters =
        problems.each(database.sql().marks(), mark -> parameter(mark, stream));
    return new Source(
        clears(database, parameters, tables.get(stream).schema()),
        alias,
        STILL,
        query(database, parameters, tables.get(index).schema(), globals));
  }

  private Expression parameter(Term mark, int stream) {
    Table table = scope.tables().get(stream);
    if (mark instanceof Term.Reference column
        && column.qualifier() == null
        && globals.indexOf(table.schema(), column.name().text()) >= 0) {
      return scope.column(stream, column.name());
    }
    Expression value = new RowBinder(scope, "the SQL", scope.tables().size()).bind(mark);
    if (Expressions.sources(value).stream().anyMatch(source -> source != stream)) {
      throw problems.reject(
          "not-of-stream",
          mark.span(),
          "the SQL can read the columns of the stream only, since it is asked before any join",
          "join the other source first, in a subquery or an earlier statement");
    }
    return value;
  }

  private String clears(DatabaseSource database, List<Expression> parameters, Schema stream) {
    if (database.clears().isEmpty()) {
      queries.circuit().add(NO_CLEARS, Schema.of());
      return NO_CLEARS;
    }
    String channel =
        queries
            .circuit()
            .open(
                new Schema(
                    IntStream.range(0, parameters.size())
                        .mapToObj(i -> new Column("mark" + (i + 1), parameters.get(i).type()))
                        .toList()));
    problems.forEach(database.clears(), clear -> clear(clear, parameters, stream, channel));
    return channel;
  }

  private void clear(
      DatabaseSource.Clear clear, List<Expression> parameters, Schema stream, String channel) {
    Relation relation = queries.catalog().relation(clear.stream());
    List<Expression> items = new ArrayList<>();
    List<String> bound = new ArrayList<>();
    for (Expression parameter : parameters) {
      Expression item = Expression.Constant.nullOf(parameter.type());
      if (!clear.all() && parameter instanceof Expression.Field field) {
        String name = stream.column(field.column()).name();
        bound.add(name);
        int column = globals.indexOf(relation.schema(), name);
        item = column < 0 ? item : compared(clear, relation, column, field.type());
      } else if (parameter instanceof Expression.Constant) {
        item = parameter;
      }
      items.add(item);
    }
    if (!clear.all() && items.stream().noneMatch(Expression.Field.class::isInstance)) {
      throw problems.reject(
          "nothing-to-clear",
          clear.stream().span(),
          "CLEAR ON drops the answers that match a row, but %s has no column that the SQL binds"
              .formatted(relation.name()),
          bound.isEmpty()
              ? "write CLEAR ALL ON"
              : "write CLEAR ALL ON, or give it the column " + String.join(" or ", bound));
    }
    String arrivals = queries.windows().arrivals(relation, clear.stream().span(), label, parts);
    Operator select =
        new Operator.Select(
            Part.UNNAMED,
            new Source(arrivals, relation.name().text(), null),
            List.of(),
            List.of(),
            null,
            List.of(),
            new Results(Selection.of(items), null, channel));
    parts.add(Part.madeUp(select, label + "-clear", clear.stream().span()));
  }

  private Expression compared(
      DatabaseSource.Clear clear, Relation relation, int column, Type bound) {
    Column own = relation.schema().column(column);
    if (own.type() != bound) {
      throw problems.reject(
          "type-mismatch",
          clear.stream().span(),
          "%s.%s is of type %s, but the SQL binds a %s under that name"
              .formatted(relation.name(), own.name(), own.type(), bound),
          "give both columns one type, or write CLEAR ALL ON");
    }
    return new Expression.Field(0, column, bound);
  }
}
