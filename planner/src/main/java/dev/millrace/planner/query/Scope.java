package dev.millrace.planner.query;

import dev.millrace.model.Column;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.query.Lookup;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Rejected;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the expressions of one SELECT or statement can name, and the slots that they fill. */
public final class Scope {
  /** What kind of query it is, as far as expressions care. */
  public enum Kind {
    /** One source and no aggregates. */
    PLAIN,
    /** Any other that runs as rows come. */
    CONTINUOUS,
    SLICE,
    /** One stream, and aggregates with OVER. */
    OVER,
    SNAPSHOT
  }

  private final Globals globals;
  private final Problems problems;
  private final Kind kind;
  private final List<Table> tables;
  private final Cells cells;
  private final @Nullable Scope holder;
  private final OverCalls over;
  private final Map<Lookup, Integer> lookups = new LinkedHashMap<>();
  private final Map<AggregateCall, Integer> aggregates = new LinkedHashMap<>();
  private final IdentityHashMap<Expression, Span> places = new IdentityHashMap<>();
  private @Nullable MatchRow match;
  private @Nullable SequenceBinder runs;

  /** The holder is the scope of the query that has this one as a scalar subquery. */
  public Scope(
      Globals globals, Kind kind, List<Table> tables, Cells cells, @Nullable Scope holder) {
    this.globals = globals;
    this.problems = globals.problems();
    this.kind = kind;
    this.tables = tables;
    this.cells = cells;
    this.holder = holder;
    this.over = new OverCalls(this, globals);
    Set<String> aliases = new HashSet<>();
    for (Table table : tables) {
      if (!table.alias().text().isEmpty() && !aliases.add(table.alias().key())) {
        throw problems.reject(
            "duplicate-alias",
            table.alias().span(),
            "two sources are called " + table.alias(),
            "give one of them another name with AS");
      }
    }
  }

  Globals globals() {
    return globals;
  }

  Kind kind() {
    return kind;
  }

  List<Table> tables() {
    return tables;
  }

  OverCalls over() {
    return over;
  }

  Cells cells() {
    return cells;
  }

  /** PREV counts within no key in these, whatever the query is split by. */
  public List<Lookup> lookups() {
    return List.copyOf(lookups.keySet());
  }

  List<AggregateCall> aggregates() {
    return List.copyOf(aggregates.keySet());
  }

  Expression slot(Lookup lookup, Span span) {
    return placed(
        new Expression.Slot(
            Expression.Area.LOOKUP,
            lookups.computeIfAbsent(lookup, added -> lookups.size()),
            lookup.value().type()),
        span);
  }

  Expression slot(AggregateCall call) {
    return new Expression.Slot(
        Expression.Area.AGGREGATE,
        aggregates.computeIfAbsent(call, added -> aggregates.size()),
        call.type());
  }

  /**
   * Says that the tables are the aliases of a pattern, or the variables of a sequence.
   *
   * @param row through which their rows are read, once they have matched
   */
  void match(@Nullable MatchRow row, @Nullable SequenceBinder sequence) {
    match = row;
    runs = sequence;
  }

  /** The sequence, for a term that needs one. */
  SequenceBinder runs(Term term) {
    if (runs == null) {
      throw problems.reject(
          "not-in-sequence",
          term.span(),
          "this reads the run of a variable, and the query is not a sequence",
          "write FROM stream AS (X, *Y, Z); for an earlier row of a stream, use PREV(column)");
    }
    return runs;
  }

  /** A value over the rows of a match, as this scope reads it. */
  Expression ofMatch(Expression value) {
    return match == null ? value : match.carry(value);
  }

  /** The name of a column that was bound in this scope, as it is declared. */
  String nameOf(Expression.Field field) {
    return match != null
        ? match.column(field.column()).name()
        : tables.get(field.source()).schema().column(field.column()).name();
  }

  /** Remembers where something that reads a row was written. */
  Expression placed(Expression read, Span span) {
    Expression own =
        read instanceof Expression.Field || read instanceof Expression.RowTime
            ? ofMatch(read)
            : read;
    places.put(own, span);
    return own;
  }

  /** Where this very node was written, if it reads a row. */
  @Nullable Span placeOf(Expression node) {
    return places.get(node);
  }

  /** The queries of a routine's statement, if this is one of them. */
  @Nullable LocalQueries body() {
    return cells instanceof LocalQueries local ? local : null;
  }

  boolean hasSource(Name alias, int visible) {
    return tables.subList(0, visible).stream().anyMatch(table -> table.alias().is(alias.text()));
  }

  /** The index of the source that is called so, among the first {@code visible}. */
  int source(Name alias, int visible) {
    for (int source = 0; source < tables.size(); source++) {
      if (tables.get(source).alias().is(alias.text())) {
        if (source >= visible) {
          throw problems.reject(
              "unknown-source",
              alias.span(),
              alias + " cannot be read here",
              "ON reads the sources joined so far; WHEN and OTHERWISE INSERT read the trigger alone");
        }
        return source;
      }
    }
    if (holder != null
        && holder.tables.stream().anyMatch(table -> table.alias().is(alias.text()))) {
      throw correlated(alias);
    }
    List<String> aliases =
        tables.stream().map(table -> table.alias().text()).filter(name -> !name.isEmpty()).toList();
    String help =
        tables.stream()
            .filter(table -> alias.is(table.relation()))
            .findFirst()
            .map(table -> "here it is called " + table.alias())
            .orElseGet(
                () ->
                    Problems.suggest(
                        alias.text(),
                        aliases,
                        aliases.isEmpty()
                            ? "no source has a name here"
                            : "the sources are " + Problems.list(aliases)));
    throw problems.reject(
        "unknown-source", alias.span(), "no source here is called " + alias, help);
  }

  Expression.Field column(int source, Name name) {
    Table table = tables.get(source);
    int column = globals.indexOf(table.schema(), name.text());
    if (column < 0) {
      List<String> names = columnNames(List.of(table));
      throw problems.reject(
          "unknown-column",
          name.span(),
          table.alias() + " has no column " + name,
          Problems.suggest(name.text(), names, "its columns are " + Problems.list(names)));
    }
    return table.field(source, column);
  }

  boolean hasColumn(String name, int visible) {
    return tables.subList(0, visible).stream()
        .anyMatch(table -> globals.indexOf(table.schema(), name) >= 0);
  }

  /** The one column of that name among the first {@code visible} sources, of which one has it. */
  Expression.Field column(Name name, int visible) {
    if (runs != null) {
      return column(tables.size() - 1, name);
    }
    List<Integer> having =
        IntStream.range(0, visible)
            .filter(source -> globals.indexOf(tables.get(source).schema(), name.text()) >= 0)
            .boxed()
            .toList();
    if (having.size() > 1) {
      throw problems.reject(
          "ambiguous-column",
          name.span(),
          name
              + " could be "
              + having.stream()
                  .map(source -> tables.get(source).qualified(name.text()))
                  .collect(Collectors.joining(" or ")),
          "write the one that you mean");
    }
    return column(having.get(0), name);
  }

  /** Rejects a name that nothing here has. The others are further names to suggest. */
  Rejected unknownColumn(Name name, int visible, Collection<String> others) {
    if (holder != null && holder.hasColumn(name.text(), holder.tables.size())) {
      return correlated(name);
    }
    List<String> columns = columnNames(tables.subList(0, visible));
    List<String> known =
        Stream.of(columns, others, cells.variables().names()).flatMap(Collection::stream).toList();
    String help =
        switch (name.key()) {
          case "window_start", "window_end" ->
              "it is a column of a query with WINDOW TUMBLING (...)";
          case "windowstart", "windowend" -> "write WINDOW_START or WINDOW_END";
          case "rowtime" -> "write GETTIMESTAMP()";
          case "current_timestamp" -> "write NOW()";
          default ->
              globals.parameters().has(name.text())
                  ? "for the parameter, write $" + name
                  : Problems.suggest(
                      name.text(),
                      known,
                      columns.isEmpty()
                          ? "no row is read here; a string goes in quotes"
                          : "the columns are " + Problems.list(columns));
        };
    return problems.reject(
        "unknown-column", name.span(), "there is no column " + name + " here", help);
  }

  private Rejected correlated(Name name) {
    return problems.reject(
        "correlated-subquery",
        name.span(),
        "a scalar subquery is uncorrelated, so it cannot read " + name + " of the query around it",
        "use a join");
  }

  private static List<String> columnNames(List<Table> tables) {
    return tables.stream()
        .flatMap(table -> table.schema().columns().stream())
        .map(Column::name)
        .distinct()
        .toList();
  }
}
