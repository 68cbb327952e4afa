package dev.millrace.planner.query;

import dev.millrace.model.Schema;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.pattern.MatchKey;
import dev.millrace.model.pattern.MatchRule;
import dev.millrace.model.pattern.RowPattern;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.Source;
import dev.millrace.parser.ast.From;
import dev.millrace.parser.ast.Matching;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Select;
import dev.millrace.parser.ast.Symbol;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Syntax;
import dev.millrace.planner.declare.Relation;
import dev.millrace.planner.wire.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * FROM, the pattern or sequence, and WHERE of a SELECT that has one. Its other clauses treat the
 * matches as a stream: they are planned as a query of one source, which reads a made-up channel, or
 * are done by the matching operator itself if they keep no state.
 */
final class MatchClause {
  private final Queries queries;
  private final Matching written;
  private final Problems problems;
  private final Map<String, Source> sources = new LinkedHashMap<>();
  private final Map<String, String> channelsOfRelations = new HashMap<>();
  private final List<Table> tables;
  private final OperatorCells cells;
  private final MatchRow row;
  private final String channel;
  private final @Nullable SequenceBinder runs;
  private final Supplier<MatchRule> rule;
  private final boolean isBound;

  private record Entry(Table table, int source) {}

  /** Adds the parts of its subqueries. */
  MatchClause(
      Queries queries, Select select, String label, List<Part> parts, @Nullable Scope holder) {
    this.queries = queries;
    written = Objects.requireNonNull(select.matching());
    Globals globals = queries.catalog().globals();
    problems = globals.problems();
    List<Entry> entries = problems.each(select.from(), from -> entry(from, label, parts));
    Table stream = entries.get(0).table();
    tables =
        written instanceof Matching.Sequence sequence
            ? sequence.variables().stream()
                .map(variable -> new Table(variable.name(), "", stream.schema(), false))
                .toList()
            : entries.stream().map(Entry::table).toList();
    if (tables.size() > RowPattern.MOST_ALIASES) {
      throw problems.reject(
          "limit",
          written.span(),
          "a match has at most " + RowPattern.MOST_ALIASES + " aliases or variables",
          "split the pattern over several statements");
    }
    cells = queries.cells(label, parts);
    row = new MatchRow(tables);
    channel = queries.circuit().open(Schema.of());
    Scope scope = new Scope(globals, Scope.Kind.CONTINUOUS, tables, cells, holder);
    if (written instanceof Matching.Sequence sequence) {
      SequenceBinder binder = new SequenceBinder(sequence, scope);
      scope.match(null, binder);
      isBound = problems.attempt(() -> binder.bind(stream, select.where()));
      runs = binder;
      rule = binder::sequence;
    } else {
      List<MatchRule> bound = new ArrayList<>();
      PatternBinder binder = new PatternBinder((Matching.Pattern) written, scope);
      List<Integer> ofAliases = entries.stream().map(Entry::source).toList();
      isBound = problems.attempt(() -> bound.add(binder.bind(ofAliases, select.where())));
      runs = null;
      rule = () -> bound.get(0);
    }
  }

  /** The operands of a condition's ANDs, as they are written. */
  static List<Term> conjuncts(@Nullable Term condition) {
    if (condition instanceof Term.Operation and && and.symbol() == Symbol.AND) {
      return and.operands().stream().flatMap(operand -> conjuncts(operand).stream()).toList();
    }
    return condition == null ? List.of() : List.of(condition);
  }

  /** A conjunct of WHERE. */
  static Expression condition(Term term, Scope scope) {
    refuseLookups(term, scope);
    return new RowBinder(scope, "WHERE", scope.tables().size()).condition(term);
  }

  static void refuseLookups(Term term, Scope scope) {
    List<Term> lookups = new ArrayList<>(Syntax.find(term, Term.Indexed.class));
    Syntax.find(term, Term.Call.class).stream()
        .filter(call -> Stream.of("PREV", "FIRST", "LAST").anyMatch(call.function()::is))
        .filter(call -> !scope.globals().functions().has(call.function().text()))
        .forEach(lookups::add);
    if (!lookups.isEmpty()) {
      throw scope
          .globals()
          .problems()
          .reject(
              "bad-pattern",
              lookups.get(0).span(),
              "while rows are being matched, there is no window for PREV, FIRST or LAST to read",
              "in a sequence write Y.previous.column, FIRST(Y).column or LAST(Y).column; in a pattern, select the value in a subquery in FROM");
    }
  }

  /** The source of the other clauses. */
  FromClause from(Select rest) {
    Table matches = new Table(new Name("matches", written.span()), "", Schema.of(), false);
    return new FromClause(queries, rest.from().get(0), matches, channel);
  }

  /** The scope of the other clauses, which names the aliases and reads the row of the match. */
  Scope scope(Scope.Kind kind, @Nullable Scope holder) {
    Scope scope = new Scope(queries.catalog().globals(), kind, tables, cells, holder);
    scope.match(row, runs);
    return scope;
  }

  /** The cells of all the clauses. */
  OperatorCells cells() {
    return cells;
  }

  /** If not, its errors have been reported. */
  boolean isBound() {
    return isBound;
  }

  /** Whether one row or timer can decide many matches. */
  boolean hasManyResults() {
    return runs == null;
  }

  /** The parts that do the whole SELECT, given the one that does the other clauses. */
  List<Part> parts(Part rest) {
    MatchRule bound = rule.get();
    if (rest.operator() instanceof Operator.Select select && canBeJoined(select)) {
      queries.circuit().discard(channel);
      return List.of(joined(bound, select, rest));
    }
    if (rest.operator() instanceof Operator.Select select && comparesOneTrigger(select.results())) {
      throw ContinuousSelect.nothingToCompare(
          written.span(), "with PREV, DISTINCT, ORDER BY or LIMIT", problems);
    }
    queries.circuit().add(channel, row.schema());
    Results results = new Results(Selection.of(row.values()), null, channel);
    return List.of(part(bound, null, results, rest.label() + "-matches", null), rest);
  }

  private boolean canBeJoined(Operator.Select select) {
    Results results = select.results();
    return select.source().channel().equals(channel)
        && select.lookups().isEmpty()
        && (results.output() == null || comparesOneTrigger(results));
  }

  private static boolean comparesOneTrigger(Results results) {
    return results.selection().comparesResults()
        && !(results.output() != null && results.output().rule() instanceof OutputClause.Ticks);
  }

  private Part joined(MatchRule bound, Operator.Select select, Part rest) {
    Selection old = select.results().selection();
    Selection.Limit limit = old.limit();
    Selection selection =
        new Selection(
            row.overMatch(old.items()),
            old.distinct(),
            old.order().stream()
                .map(key -> new Selection.SortKey(row.overMatch(key.value()), key.descending()))
                .toList(),
            limit == null
                ? null
                : new Selection.Limit(limit.count(), limit.offset(), row.overMatch(limit.per())));
    OutputClause output = select.results().output();
    // Every match is an arrival, also one that a timer publishes.
    OutputClause own =
        output == null || output.rule() instanceof OutputClause.OnArrival
            ? null
            : new OutputClause(output.rule(), row.overMatch(output.per()), output.followsGroupBy());
    return part(
        bound,
        select.where() == null ? null : row.overMatch(select.where()),
        new Results(selection, own, select.results().into()),
        rest.label(),
        rest.splitBy() == null ? null : row.overMatch(rest.splitBy()));
  }

  private Part part(
      MatchRule bound,
      @Nullable Expression where,
      Results results,
      String label,
      @Nullable List<Expression> splitBy) {
    Operator match =
        new Operator.Match(
            Part.UNNAMED, List.copyOf(sources.values()), bound, cells.all(), where, results);
    return new Part(
        match, label, written.span(), true, splitBy != null ? splitBy : splitBy(bound, results));
  }

  /** Each value that ON or PARTITION BY splits the search by, as the results have it if they do. */
  private static List<Expression> splitBy(MatchRule bound, Results results) {
    List<Expression> items =
        results.selection().items().stream()
            .map(
                item ->
                    item instanceof Expression.Call cast && cast.function() == Builtin.CAST
                        ? cast.arguments().get(0)
                        : item)
            .toList();
    return bound.keys().stream()
        .map(MatchKey::inMatches)
        .filter(values -> !values.isEmpty())
        .map(values -> values.stream().filter(items::contains).findFirst().orElse(values.get(0)))
        .toList();
  }

  /** All the aliases of one stream share a source, so that they see its row as one. */
  private Entry entry(From from, String label, List<Part> parts) {
    if (!from.keeps().isEmpty()) {
      throw problems.reject(
          "bad-pattern",
          from.keeps().get(0).span(),
          "the sources of a pattern or sequence have no KEEP",
          "remove it: the interval of the pattern, or WITHIN, says how long rows are kept");
    }
    if (from.on() != null || (from.name() == null && from.subquery() == null)) {
      throw problems.reject(
          "bad-pattern",
          from.span(),
          "the sources of a pattern or sequence are streams, with commas between them",
          "write FROM A, B MATCHING [...] ON A.id = B.id; to join the matches, put the pattern in a subquery");
    }
    Schema schema;
    String read;
    if (from.subquery() != null) {
      Queries.Derived derived = queries.derive(from.subquery(), label, "-from", null, parts);
      schema = derived.schema();
      read = derived.channel();
    } else {
      Relation relation = queries.catalog().relation(Objects.requireNonNull(from.name()));
      schema = relation.schema();
      read =
          channelsOfRelations.computeIfAbsent(
              relation.channel(),
              unused -> queries.windows().arrivals(relation, from.span(), label, parts));
    }
    Table table = Table.of(from, schema, false);
    String name = table.relation().isEmpty() ? "subquery" : table.relation();
    sources.putIfAbsent(read, new Source(read, name, null));
    return new Entry(table, List.copyOf(sources.keySet()).indexOf(read));
  }
}
