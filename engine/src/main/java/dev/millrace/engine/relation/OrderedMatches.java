package dev.millrace.engine.relation;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;

/** Runs searches so that their rows come oldest first, with the leftmost source varying slowest. */
public final class OrderedMatches {
  private final JoinedRow joined;
  private final Finder[] cases;
  private final IntPredicate canHold;

  /**
   * @param cases ascending by their first source
   * @param canHold whether so many rows may wait to be sorted; the search ends with one too many
   */
  public OrderedMatches(JoinedRow joined, Finder[] cases, IntPredicate canHold) {
    this.joined = joined;
    this.cases = cases;
    this.canHold = canHold;
  }

  /** As {@link Finder#forEach}. */
  public boolean forEach(BooleanSupplier found) {
    for (Finder finder : cases) {
      if (!(finder.isOrdered() ? finder.forEach(found) : forEachSorted(finder, found))) {
        return false;
      }
    }
    return true;
  }

  private boolean forEachSorted(Finder finder, BooleanSupplier found) {
    List<JoinedRow.Copy> copies = new ArrayList<>();
    finder.forEach(() -> copies.add(joined.copy()) && canHold.test(copies.size()));
    return joined.forEachInOrder(copies, found);
  }
}
