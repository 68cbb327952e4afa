package dev.millrace.planner.query;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Window;
import dev.millrace.parser.ast.From;
import dev.millrace.parser.ast.Keep;
import dev.millrace.parser.ast.Select;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.declare.Relation;
import dev.millrace.planner.wire.Part;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sources of a continuous query, and their windows. */
final class FromClause {
  private record Entry(From from, Table table, String channel, @Nullable Window named) {}

  private final Queries queries;
  private final Globals globals;
  private final Problems problems;
  private final List<Entry> entries;

  /** Adds the parts of its subqueries. */
  FromClause(Queries queries, Select select, String label, List<Part> parts) {
    this.queries = queries;
    this.globals = queries.catalog().globals();
    this.problems = globals.problems();
    if (select.from().isEmpty()) {
      throw problems.reject(
          "missing-from",
          select.span(),
          "this SELECT has no FROM, so nothing would trigger it",
          "add FROM and a stream, or write INSERT INTO name VALUES (...)");
    }
    this.entries = problems.each(select.from(), from -> entry(from, label, parts));
    if (select.slice() != null) {
      checkSliced();
      return;
    }
    List<Entry> streams = entries.stream().filter(entry -> !entry.table().windowed()).toList();
    if (streams.size() > 1) {
      throw problems.reject(
          "two-streams",
          streams.get(1).from().span(),
          "%s and %s are both streams, and a join may have only one source without a window"
              .formatted(describe(streams.get(0)), describe(streams.get(1))),
          "say which rows of one of them to join to, with KEEP LAST PER key, KEEP 10 MINUTES or KEEP 100 ROWS; or join them slice by slice, with WINDOW TUMBLING (1 MINUTE)");
    }
  }

  /** The matches of a pattern or a sequence, as the one source of the clauses that follow it. */
  FromClause(Queries queries, From from, Table matches, String channel) {
    this.queries = queries;
    this.globals = queries.catalog().globals();
    this.problems = globals.problems();
    this.entries = List.of(new Entry(from, matches, channel, null));
  }

  List<Table> tables() {
    return entries.stream().map(Entry::table).toList();
  }

  /** The sources with their windows as written, before GROUP BY has split any. */
  List<Source> sources() {
    return problems.each(
        entries,
        entry -> {
          List<Keep> keeps = entry.from().keeps();
          return new Source(
              entry.channel(),
              describe(entry),
              keeps.isEmpty()
                  ? entry.named()
                  : Keeps.window(keeps, entry.table(), queries.catalog()));
        });
  }

  /** Whether GROUP BY stands in for a PER that the source's window does not have. */
  boolean followsGroupBy(int source) {
    List<Keep> keeps = entries.get(source).from().keeps();
    return !keeps.isEmpty()
        && keeps.stream().allMatch(keep -> keep.per().isEmpty() && !keep.ungrouped());
  }

  /** The expressions of GROUP BY that read only this source, as source 0. */
  List<Expression> groupsOf(int source, List<Expression> groupBy) {
    return groupBy.stream()
        .map(key -> entries.size() == 1 ? RowValues.atTimeOf(key, 0) : key)
        .filter(
            key ->
                RowValues.isStable(key, globals)
                    && Expressions.sources(key).cardinality() == 1
                    && Expressions.sources(key).get(source))
        .map(key -> Expressions.onSource(key, 0))
        .toList();
  }

  private Entry entry(From from, String label, List<Part> parts) {
    boolean keeps = !from.keeps().isEmpty();
    if (from.database() != null) {
      // DatabaseSources completes it, once the other sources are known.
      return new Entry(
          from, Table.of(from, queries.catalog().schema(from.database().schema()), true), "", null);
    }
    if (from.function() != null) {
      // TableCalls completes it, as DatabaseSources does a database.
      return new Entry(
          from,
          TableCalls.table(from, globals.routines().tableFunction(from.function().function())),
          "",
          null);
    }
    if (from.subquery() != null) {
      Queries.Derived derived = queries.derive(from.subquery(), label, "-from", null, parts);
      return new Entry(from, Table.of(from, derived.schema(), keeps), derived.channel(), null);
    }
    Relation relation = queries.catalog().relation(Objects.requireNonNull(from.name()));
    if (relation.kind() == Relation.Kind.WINDOW && !keeps) {
      return new Entry(
          from,
          Table.of(from, relation.schema(), true),
          relation.channel(),
          queries.windows().of(relation, from.span()));
    }
    return new Entry(
        from,
        Table.of(from, relation.schema(), keeps),
        queries.windows().arrivals(relation, from.span(), label, parts),
        null);
  }

  private void checkSliced() {
    for (Entry entry : entries) {
      if (entry.table().windowed()) {
        List<Keep> keeps = entry.from().keeps();
        throw problems.reject(
            "window-in-slice",
            keeps.isEmpty() ? entry.from().span() : keeps.get(0).span(),
            "a WINDOW clause slices streams, and this is a window",
            "use either KEEP or WINDOW, and read a stream rather than a named window");
      }
    }
  }

  private static String describe(Entry entry) {
    String alias = entry.table().alias().text();
    return alias.isEmpty() ? "subquery" : alias;
  }
}
