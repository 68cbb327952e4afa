package dev.millrace.engine.relation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Runs searches so that their rows come oldest first, with the leftmost source varying slowest. */
public final class OrderedMatches {
  private final JoinedRow joined;
  private final Finder[] cases;
  private final long most;

  /**
   * @param cases ascending by their first source
   * @param most how many rows the caller can take at most; one more is enough to tell it so
   */
  public OrderedMatches(JoinedRow joined, Finder[] cases, long most) {
    this.joined = joined;
    this.cases = cases;
    this.most = most;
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
    finder.forEach(() -> copies.add(joined.copy()) && copies.size() <= most);
    Collections.sort(copies);
    for (JoinedRow.Copy copy : copies) {
      joined.restore(copy);
      if (!found.getAsBoolean()) {
        return false;
      }
    }
    return true;
  }
}
