package dev.millrace.planner.query;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Frame;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.Lookup;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Slicing;
import dev.millrace.model.window.Window;
import dev.millrace.parser.ast.Ordering;
import dev.millrace.parser.ast.Select;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Rejected;
import dev.millrace.planner.slice.GroupSlices;
import dev.millrace.planner.slice.SliceChain;
import dev.millrace.planner.slice.Slicings;
import dev.millrace.planner.wire.Circuit;
import dev.millrace.planner.wire.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One SELECT that runs as rows come, analysed up to the choice of its destination. */
final class ContinuousSelect {
  private final Select select;
  private final Globals globals;
  private final List<Part> before = new ArrayList<>();
  private final @Nullable MatchClause matches;
  private final FromClause from;
  private final OperatorCells cells;
  private final Scope scope;
  private final Clauses clauses;
  private final List<Source> sources = new ArrayList<>();
  private final @Nullable Slicing slicing;
  private final Circuit circuit;
  private final @Nullable OutputClause output;
  private final Selection selection;

  ContinuousSelect(Queries queries, Select whole, String label, @Nullable Scope holder) {
    this.matches =
        whole.matching() == null ? null : new MatchClause(queries, whole, label, before, holder);
    this.select = matches == null ? whole : whole.afterMatching();
    this.globals = queries.catalog().globals();
    this.from =
        matches != null ? matches.from(select) : new FromClause(queries, select, label, before);
    this.cells = matches != null ? matches.cells() : queries.cells(label, before);
    this.scope =
        matches != null
            ? matches.scope(kind(select, globals), holder)
            : new Scope(globals, kind(select, globals), from.tables(), cells, holder);
    boolean hasSources = globals.problems().attempt(() -> sources.addAll(from.sources()));
    this.clauses = new Clauses(select, scope);
    Select.Slice slice = select.slice();
    this.slicing = slice == null ? null : Slicings.of(slice, from.tables().size(), globals);
    this.circuit = queries.circuit();
    this.output =
        select.output() == null ? null : Outputs.ofQuery(select.output(), clauses, globals);
    checkComparesSomething();
    this.selection = clauses.selection();
    if (!hasSources || (matches != null && !matches.isBound())) {
      throw new Rejected();
    }
    new DatabaseSources(queries, scope, label, before).complete(select.from(), sources);
    TableCalls.complete(select.from(), sources, scope, queries.circuit());
    for (int source = 0; source < sources.size(); source++) {
      Window window = sources.get(source).window();
      if (window != null && from.followsGroupBy(source)) {
        sources.set(
            source,
            withWindow(
                sources.get(source),
                new Window(
                    window.lifetime(),
                    window.capacity(),
                    from.groupsOf(source, clauses.groupBy()),
                    List.of())));
      }
    }
  }

  static Rejected nothingToCompare(Span span, String clause, Problems problems) {
    return problems.reject(
        "nothing-to-compare",
        span,
        clause + " would do nothing here, because results leave one at a time",
        "it acts on one slice (WINDOW TUMBLING), one trigger of a join or a pattern, or one tick (OUTPUT ALL EVERY 10 SECONDS); to hold the best rows, use KEEP 10 LARGEST BY column");
  }

  List<SelectItem> items() {
    return clauses.items();
  }

  /** Its subqueries and then itself, with its items made into the columns of a channel. */
  List<Part> parts(List<Expression> columns, String into, String label) {
    Results results = new Results(Orderings.withItems(selection, columns), output, into);
    List<Part> parts = new ArrayList<>(before);
    Part own = new Part(operator(results), label, select.from().get(0).span(), true, splitBy());
    parts.addAll(matches == null ? List.of(own) : matches.parts(own));
    if (own.operator() instanceof Operator.Slice slice) {
      GroupSlices.check(slice, Objects.requireNonNull(select.slice()).span(), globals.problems());
      parts.remove(parts.size() - 1);
      parts.addAll(
          SliceChain.of(own, slice, from.tables().stream().map(Table::schema).toList(), circuit));
    }
    return parts;
  }

  private static Scope.Kind kind(Select select, Globals globals) {
    if (select.slice() != null) {
      return Scope.Kind.SLICE;
    }
    if (!OverCalls.of(select).isEmpty()) {
      return Scope.Kind.OVER;
    }
    return select.from().size() == 1 && !Clauses.isGrouped(select, false, globals)
        ? Scope.Kind.PLAIN
        : Scope.Kind.CONTINUOUS;
  }

  private void checkComparesSomething() {
    if (slicing != null
        || from.tables().size() > 1
        || (matches != null && matches.hasManyResults() && !clauses.grouped())
        || (output != null && output.rule() instanceof OutputClause.Ticks)) {
      return;
    }
    if (select.distinct() != null) {
      throw nothingToCompare(select.distinct(), "DISTINCT", globals.problems());
    }
    Ordering ordering = select.ordering();
    if (ordering != null) {
      throw nothingToCompare(
          ordering.span(),
          ordering.keys().isEmpty()
              ? "LIMIT"
              : ordering.limit() == null ? "ORDER BY" : "ORDER BY with LIMIT",
          globals.problems());
    }
  }

  private Operator operator(Results results) {
    List<Lookup> lookups = scope.lookups().stream().map(this::keyed).toList();
    Grouping grouping = clauses.grouped() ? clauses.grouping() : null;
    if (slicing != null) {
      return new Operator.Slice(
          Part.UNNAMED,
          sources,
          clauses.links(),
          List.of(),
          slicing,
          Operator.Slice.Role.WHOLE,
          cells.all(),
          lookups,
          clauses.where(),
          grouping,
          results);
    }
    if (sources.size() > 1) {
      return new Operator.Join(
          Part.UNNAMED,
          sources,
          clauses.links(),
          List.of(),
          cells.all(),
          lookups,
          clauses.where(),
          grouping == null ? clauses.groupBy() : List.of(),
          grouping,
          results);
    }
    Source source = sources.get(0);
    if (scope.kind() == Scope.Kind.OVER) {
      return new Operator.Over(
          Part.UNNAMED,
          source,
          cells.all(),
          lookups,
          clauses.where(),
          overCalls(),
          scope.over().slide(),
          clauses.grouping().having(),
          results);
    }
    if (grouping != null) {
      return new Operator.Aggregate(
          Part.UNNAMED, source, cells.all(), lookups, clauses.where(), grouping, results);
    }
    Window window = source.window();
    if (window == null && lookups.stream().anyMatch(lookup -> lookup.kind() == Lookup.Kind.FIRST)) {
      return overFirstRows(source, lookups, results);
    }
    return new Operator.Select(
        Part.UNNAMED,
        window != null && dependsOn(window, lookups) ? source : withWindow(source, null),
        cells.all(),
        lookups,
        clauses.where(),
        clauses.groupBy(),
        results);
  }

  /** PREV counts within the source's PER, else its GROUP BY. */
  private Lookup keyed(Lookup lookup) {
    if (lookup.kind() != Lookup.Kind.PREV) {
      return lookup;
    }
    Window window = sources.get(lookup.source()).window();
    List<Expression> per =
        window != null && !window.per().isEmpty()
            ? window.per()
            : from.groupsOf(lookup.source(), clauses.groupBy());
    return new Lookup(lookup.kind(), lookup.source(), lookup.value(), lookup.offset(), per);
  }

  /** A window filters nothing, so a query without aggregates seldom needs its rows. */
  private boolean dependsOn(Window window, List<Lookup> lookups) {
    return NamedWindows.isUpdated(window)
        || lookups.stream()
            .anyMatch(lookup -> lookup.kind() != Lookup.Kind.PREV || window.lifetime() != null)
        || (output != null
            && output.followsGroupBy()
            && output.rule() instanceof OutputClause.Ticks ticks
            && ticks.all());
  }

  /**
   * FIRST on a stream reads the earliest rows so far. They are what a ranking keeps when all rows
   * rank the same, for among equals the older is better; and LAST counts from the best.
   */
  private Operator overFirstRows(Source stream, List<Lookup> lookups, Results results) {
    int rows =
        1
            + lookups.stream()
                .filter(lookup -> lookup.kind() == Lookup.Kind.FIRST)
                .mapToInt(Lookup::offset)
                .max()
                .orElseThrow();
    Window earliest =
        new Window(
            null,
            new Capacity.Ranked(rows, List.of(Expression.Constant.TRUE), true, false),
            from.groupsOf(0, clauses.groupBy()),
            List.of());
    List<Lookup> fromBest =
        lookups.stream()
            .map(
                lookup ->
                    lookup.kind() == Lookup.Kind.FIRST
                        ? new Lookup(
                            Lookup.Kind.LAST, 0, lookup.value(), lookup.offset(), List.of())
                        : lookup)
            .toList();
    return new Operator.Select(
        Part.UNNAMED,
        withWindow(stream, earliest),
        cells.all(),
        fromBest,
        clauses.where(),
        clauses.groupBy(),
        results);
  }

  private List<Frame.Call> overCalls() {
    return scope.over().calls(from.groupsOf(0, clauses.groupBy()));
  }

  private @Nullable List<Expression> splitBy() {
    if (scope.kind() == Scope.Kind.OVER && clauses.groups().isEmpty()) {
      return OverCalls.commonKeys(overCalls());
    }
    if (clauses.grouped() || !clauses.groups().isEmpty() || sources.size() > 1) {
      return clauses.groups();
    }
    Window window = sources.get(0).window();
    if (window != null && !window.per().isEmpty()) {
      return window.per();
    }
    if (output != null) {
      return output.per();
    }
    return slicing == null && scope.lookups().isEmpty() ? null : List.of();
  }

  private static Source withWindow(Source source, @Nullable Window window) {
    return new Source(source.channel(), source.alias(), window);
  }
}
