package dev.millrace.planner.query;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.Link;
import dev.millrace.model.query.Selection;
import dev.millrace.parser.ast.From;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Select;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Binder;
import dev.millrace.planner.bind.Constants;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Syntax;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The clauses of one SELECT after FROM, bound in its scope. In a query with aggregates, whatever
 * makes the results reads GROUP BY's expressions as KEY slots.
 */
final class Clauses {
  private final Select select;
  private final Scope scope;
  private final Problems problems;
  private final boolean grouped;
  private final boolean hasAggregates;
  private final int sources;
  private final Map<Expression, Expression> keySlots = new LinkedHashMap<>();
  private List<Link> links = List.of();
  private List<SelectItem> items = List.of();
  private RowBinder.Aliases aliases = RowBinder.Aliases.NONE;
  private @Nullable Expression where;
  private @Nullable Expression having;

  Clauses(Select select, Scope scope) {
    this.select = select;
    this.scope = scope;
    this.problems = scope.globals().problems();
    this.grouped =
        scope.kind() != Scope.Kind.OVER
            && isGrouped(
                select,
                scope.kind() == Scope.Kind.SLICE || scope.kind() == Scope.Kind.SNAPSHOT,
                scope.globals());
    this.hasAggregates = grouped || scope.kind() == Scope.Kind.OVER;
    this.sources = scope.tables().size();
    problems.all(this::bindItemsAndGroups, this::bindLinks, this::bindWhere);
  }

  /**
   * Whether a SELECT publishes groups rather than rows. Over a finite set of rows it is as in SQL;
   * elsewhere neither GROUP BY nor FIRST and LAST make it so.
   */
  static boolean isGrouped(Select select, boolean finite, Globals globals) {
    return (finite && (!select.groupBy().isEmpty() || select.having() != null))
        || Syntax.resultTerms(select).stream()
            .flatMap(term -> Syntax.find(term, Term.Call.class).stream())
            .anyMatch(
                call ->
                    Binder.isAggregate(call, globals)
                        || (finite
                            && (call.function().is("FIRST") || call.function().is("LAST"))
                            && !globals.functions().has(call.function().text())));
  }

  boolean grouped() {
    return grouped;
  }

  List<Link> links() {
    return links;
  }

  /** With no aggregates, HAVING is one more condition on the row. */
  @Nullable Expression where() {
    if (hasAggregates || having == null) {
      return where;
    }
    return where == null ? having : Expressions.allOf(List.of(where, having));
  }

  /** GROUP BY, over the rows of the sources. */
  List<Expression> groupBy() {
    return List.copyOf(keySlots.keySet());
  }

  /** GROUP BY, as the select list reads it. */
  List<Expression> groups() {
    return grouped ? List.copyOf(keySlots.values()) : groupBy();
  }

  /** Call it last: ORDER BY and OUTPUT may add aggregates. */
  Grouping grouping() {
    return new Grouping(groupBy(), scope.aggregates(), having);
  }

  List<SelectItem> items() {
    return items;
  }

  /** The items with DISTINCT, ORDER BY and LIMIT. */
  Selection selection() {
    return Orderings.of(
        values(), select.distinct() != null, select.ordering(), this::result, scope.globals());
  }

  private List<Expression> values() {
    return items.stream().map(SelectItem::value).toList();
  }

  /** A term of a clause that follows the select list, whose aliases win. */
  Expression result(Term term, String place) {
    return ofGroup(
        byNumber(term, place)
            .orElseGet(
                () -> new RowBinder(scope, place, sources, aliases, hasAggregates).bind(term)));
  }

  private void bindItemsAndGroups() {
    items =
        SelectList.of(
            select.items(),
            scope,
            new RowBinder(scope, "the select list", sources, RowBinder.Aliases.NONE, hasAggregates),
            sources);
    Map<String, Expression> first = new HashMap<>();
    Map<String, Expression> last = new LinkedHashMap<>();
    for (SelectItem item : items) {
      last.put(Name.key(item.name()), item.value());
      if (item.aliased() || item.value() instanceof Expression.Field) {
        first.put(Name.key(item.name()), item.value());
      }
    }
    aliases = new RowBinder.Aliases(first, last);
    RowBinder binder = new RowBinder(scope, "GROUP BY", sources, aliases.afterColumns(), false);
    for (Expression key :
        problems.each(
            select.groupBy(),
            term ->
                byNumber(term, "GROUP BY")
                    .map(item -> binder.allowed(item, term))
                    .orElseGet(() -> groupKey(term, binder)))) {
      if (!isBoundOfSlice(key)) {
        keySlots.putIfAbsent(
            key, new Expression.Slot(Expression.Area.KEY, keySlots.size(), key.type()));
      }
    }
    problems.all(
        this::bindHaving,
        () -> items = problems.each(items, item -> item.with(ofGroup(item.value()))));
  }

  /** A name that several sources have is the item of that name, if there is one. */
  private Expression groupKey(Term term, RowBinder binder) {
    if (term instanceof Term.Reference reference
        && reference.qualifier() == null
        && scope.tables().stream()
                .filter(
                    table -> scope.globals().indexOf(table.schema(), reference.name().text()) >= 0)
                .count()
            > 1
        && aliases.first().get(reference.name().key()) instanceof Expression.Field field) {
      return field;
    }
    return binder.bind(term);
  }

  /** All rows of a slice agree on it, so it splits nothing. */
  private static boolean isBoundOfSlice(Expression key) {
    return key instanceof Expression.Slot slot && slot.area() == Expression.Area.SLICE;
  }

  private void bindHaving() {
    if (select.having() != null) {
      having =
          ofGroup(
              new RowBinder(scope, "HAVING", sources, aliases, hasAggregates)
                  .condition(select.having()));
    }
  }

  private void bindWhere() {
    if (select.where() != null) {
      where = new RowBinder(scope, "WHERE", sources).condition(select.where());
    }
  }

  private void bindLinks() {
    links =
        problems.each(
            IntStream.range(1, select.from().size()).boxed().toList(),
            source -> {
              From from = select.from().get(source);
              return new Link(
                  from.link(),
                  from.on() == null
                      ? null
                      : new RowBinder(scope, "ON", source + 1).condition(from.on()));
            });
  }

  /** As in SQL, a bare whole number is the item in that place. */
  static Optional<Expression> byNumber(
      Term term, String place, List<Expression> items, Globals globals) {
    if (!(term instanceof Term.Literal literal) || literal.kind() != Term.Literal.Kind.INTEGER) {
      return Optional.empty();
    }
    long number =
        new Constants(globals, "the number of an item in " + place).count(term, 1, items.size());
    Expression item = items.get((int) number - 1);
    globals.growth().copy(item, term.span());
    return Optional.of(item);
  }

  private Optional<Expression> byNumber(Term term, String place) {
    return byNumber(term, place, values(), scope.globals());
  }

  private Expression ofGroup(Expression value) {
    if (!grouped || value instanceof Expression.Constant) {
      return value;
    }
    Expression slot = keySlots.get(value);
    if (slot != null) {
      return slot;
    }
    Span read = scope.placeOf(value);
    if (read != null && !hasRowPerGroup()) {
      String query =
          scope.body() != null
              ? "a SELECT"
              : switch (scope.kind()) {
                case SNAPSHOT -> "a snapshot query";
                case SLICE -> "a join of slices";
                default -> "a join of windows";
              };
      throw problems.reject(
          "ungrouped-column",
          read,
          "in " + query + " with aggregates, a column must be in GROUP BY or inside an aggregate",
          "add it to GROUP BY, or use an aggregate such as MAX or MAX_BY");
    }
    return value.children().isEmpty()
        ? value
        : value.withChildren(problems.each(value.children(), this::ofGroup));
  }

  /** Whether the language names a row from which a group reads its other columns. */
  private boolean hasRowPerGroup() {
    return scope.kind() != Scope.Kind.SNAPSHOT
        && (select.from().size() == 1
            || (scope.kind() != Scope.Kind.SLICE
                && !scope.tables().stream().allMatch(Table::windowed)));
  }
}
