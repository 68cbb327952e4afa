package dev.millrace.engine.relation;

import dev.millrace.engine.expression.Condition;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.state.RecentKeys;
import dev.millrace.state.bytes.ByteWriter;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A compiled search: nested loops over indexes, which fill in the rest of a {@link JoinedRow}. */
public final class Finder {
  /**
   * One loop.
   *
   * @param soleValue the column that is the whole of {@code value}, if one is
   * @param on what a row must satisfy besides its key, if the source is optional
   * @param filter what can be checked once the source has its row or its padding
   */
  record Step(
      int source,
      RowCursor cursor,
      KeyMaker value,
      Expression.@Nullable Field soleValue,
      boolean optional,
      Condition on,
      Condition filter) {}

  private final JoinedRow joined;
  private final int first;
  private final BooleanSupplier firstHasPartner;
  private final Condition givenFilter;
  private final Step[] steps;
  private final boolean findsFirst;
  private final boolean ordered;
  private final ByteWriter key = new ByteWriter();

  Finder(
      JoinedRow joined,
      int first,
      BooleanSupplier firstHasPartner,
      Condition givenFilter,
      List<Step> steps) {
    this.joined = joined;
    this.first = first;
    this.firstHasPartner = firstHasPartner;
    this.givenFilter = givenFilter;
    this.steps = steps.toArray(Step[]::new);
    List<Integer> sources = steps.stream().map(Step::source).toList();
    findsFirst = sources.contains(first);
    ordered = sources.equals(sources.stream().sorted().toList());
  }

  /** Whether rows are found oldest first, with the leftmost source varying slowest. */
  public boolean isOrdered() {
    return ordered;
  }

  /**
   * Calls {@code found} with each joined row in place, for as long as it returns true, and says
   * whether it always did. The caller binds what the search is given.
   */
  public boolean forEach(BooleanSupplier found) {
    joined.padBefore(first);
    if (!givenFilter.holds(joined.scope()) || (!findsFirst && isMisplaced(first))) {
      return true;
    }
    return loop(0, found);
  }

  /** Calls {@code found} with every joined row in place. */
  public void visit(Runnable found) {
    forEach(
        () -> {
          found.run();
          return true;
        });
  }

  private boolean loop(int depth, BooleanSupplier found) {
    if (depth == steps.length) {
      return found.getAsBoolean();
    }
    Step step = steps[depth];
    boolean matched = false;
    if (seek(step)) {
      RowCursor cursor = step.cursor();
      while (cursor.next()) {
        joined.bind(step.source(), cursor.row(), cursor.id());
        if (step.on().holds(joined.scope())) {
          matched = true;
          if (!descend(step, depth, found)) {
            return false;
          }
        }
      }
    }
    if (matched || !step.optional()) {
      return true;
    }
    joined.pad(step.source());
    return descend(step, depth, found);
  }

  /** Starts the step's cursor, unless the key has a NULL and so equals nothing. */
  private boolean seek(Step step) {
    Expression.Field field = step.soleValue();
    Row row = field == null ? null : joined.scope().source(field.source());
    int column = field == null ? RecentKeys.NO_COLUMN : field.column();
    if (step.cursor().seekRecent(row, column)) {
      return true;
    }
    key.clear();
    boolean complete = step.value().write(joined.scope(), key);
    if (complete) {
      step.cursor().seek(key, row, column);
    }
    return complete;
  }

  private boolean descend(Step step, int depth, BooleanSupplier found) {
    return !step.filter().holds(joined.scope())
        || isMisplaced(step.source())
        || loop(depth + 1, found);
  }

  /** A row that has a partner on its left does not also lead a padded row. */
  private boolean isMisplaced(int source) {
    return source == first && first > 0 && firstHasPartner.getAsBoolean();
  }
}
