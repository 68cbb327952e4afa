package dev.millrace.planner.query;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Lifetime;
import dev.millrace.model.window.Window;
import dev.millrace.parser.ast.Keep;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Constants;
import dev.millrace.planner.bind.Declared;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.declare.Catalog;
import dev.millrace.planner.declare.Variable;
import dev.millrace.planner.function.Functions;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a window of the one or two KEEP clauses of a source. */
final class Keeps implements Cells {
  private final Catalog catalog;
  private final Globals globals;
  private final Problems problems;
  private final Table table;
  private @Nullable Lifetime lifetime;
  private @Nullable Capacity capacity;
  private List<Expression> per = List.of();

  private Keeps(Catalog catalog, Table table) {
    this.catalog = catalog;
    this.globals = catalog.globals();
    this.problems = globals.problems();
    this.table = table;
  }

  /** The window as it is written: split only by its own PER, and with no edits. */
  static Window window(List<Keep> keeps, Table table, Catalog catalog) {
    Keeps window = new Keeps(catalog, table);
    window.checkCombination(keeps);
    window.problems.forEach(keeps, window::add);
    return new Window(window.lifetime, window.capacity, window.per, List.of());
  }

  private void checkCombination(List<Keep> keeps) {
    Keep last = keeps.get(keeps.size() - 1);
    if (keeps.size() > 2 || (keeps.size() == 2 && isAboutTime(keeps.get(0)) == isAboutTime(last))) {
      throw problems.reject(
          "bad-window",
          last.span(),
          "a window has one policy, or a time policy and one that is not about time",
          "write, for example, KEEP 100 ROWS KEEP 5 MINUTES");
    }
    if (keeps.stream().anyMatch(Keep::ungrouped)
        && keeps.stream().anyMatch(keep -> !keep.per().isEmpty())) {
      throw problems.reject(
          "bad-window",
          last.span(),
          "PER splits a window, and UNGROUPED keeps it whole",
          "remove one of them");
    }
  }

  private static boolean isAboutTime(Keep keep) {
    return keep.policy() == Keep.Policy.INTERVAL
        || keep.policy() == Keep.Policy.FOR
        || keep.policy() == Keep.Policy.UNTIL;
  }

  private void add(Keep keep) {
    Constants constants = new Constants(globals, "the size of a window");
    switch (keep.policy()) {
      case ALL -> {}
      case ROWS -> capacity = new Capacity.Rows(count(keep, constants), keep.every());
      case BUCKETS ->
          capacity =
              new Capacity.Buckets(
                  count(keep, constants), values(keep.terms(), "BY"), keep.every());
      case LARGEST, SMALLEST ->
          capacity =
              new Capacity.Ranked(
                  count(keep, constants),
                  values(keep.terms(), "BY"),
                  keep.policy() == Keep.Policy.LARGEST,
                  keep.distinct());
      case UNTIL ->
          lifetime =
              new Lifetime.Jumping(new Constants(globals, "the time of UNTIL").times(keep.terms()));
      case FOR -> lifetime = perRow(Objects.requireNonNull(keep.amount()));
      case INTERVAL -> lifetime = timed(keep, Objects.requireNonNull(keep.amount()), constants);
    }
    List<Expression> own = values(keep.per(), "PER").stream().distinct().toList();
    if (!own.isEmpty() && !per.isEmpty() && !Set.copyOf(own).equals(Set.copyOf(per))) {
      throw problems.reject(
          "bad-window",
          keep.span(),
          "the PER of one policy applies to both, and these two differ",
          "write PER once, with all the columns");
    }
    per = per.isEmpty() ? own : per;
  }

  private static long count(Keep keep, Constants constants) {
    return keep.amount() == null ? 1 : constants.count(keep.amount(), 1, Long.MAX_VALUE);
  }

  private Lifetime timed(Keep keep, Term amount, Constants constants) {
    if (amount instanceof Term.Reference column
        && table.schema().indexOf(column.name().text()) >= 0) {
      throw problems.reject(
          "not-constant",
          amount.span(),
          "the size of a window must be a constant, and " + column.name() + " is a column",
          "to keep each row for its own interval, write KEEP FOR " + column.name());
    }
    return keep.every()
        ? new Lifetime.Jumping(constants.every(amount, keep.offset()))
        : new Lifetime.Sliding(constants.span(amount));
  }

  private Lifetime perRow(Term term) {
    Expression value = values(List.of(term), "KEEP FOR").get(0);
    return new Lifetime.PerRow(
        problems.typed(
            term.span(), List.of(), () -> Functions.assign(value, Type.INTERVAL, "KEEP FOR")));
  }

  private List<Expression> values(List<Term> terms, String place) {
    RowBinder binder =
        new RowBinder(
            new Scope(globals, Scope.Kind.CONTINUOUS, List.of(table), this, null), place, 1);
    return problems.each(
        terms, term -> RowValues.require(binder.bind(term), term.span(), place, globals));
  }

  @Override
  public Declared<Variable> variables() {
    return catalog.variables();
  }

  /** A slot that nothing fills: a window is refused for reading any. */
  @Override
  public Expression variable(Variable variable) {
    return new Expression.Slot(Expression.Area.CELL, 0, variable.column().type());
  }

  @Override
  public Expression subquery(Term.Subquery subquery, Scope holder) {
    throw problems.reject(
        "not-of-row",
        subquery.span(),
        "a KEEP reads its row alone, so it cannot hold a subquery",
        "compute the value as a column in a subquery of FROM");
  }
}
