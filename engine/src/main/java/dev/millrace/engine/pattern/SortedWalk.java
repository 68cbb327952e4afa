package dev.millrace.engine.pattern;

import dev.millrace.model.Limits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The matches of a walk that does not take the aliases in FROM order, sorted. */
final class SortedWalk implements Cursor {
  private final Walk walk;
  private final Tally tally;
  private final int most;
  private List<@Nullable Candidate[]> matches = List.of();
  private int at;

  SortedWalk(Walk walk, Tally tally, Limits limits) {
    this.walk = walk;
    this.tally = tally;
    most = limits.resultsPerRow();
  }

  @Override
  public boolean start(Candidate pivot) {
    matches = new ArrayList<>();
    for (boolean found = walk.start(pivot); found; found = walk.next()) {
      if (matches.size() == most) {
        tally.exhaust();
        matches = List.of();
        break;
      }
      matches.add(walk.match().clone());
    }
    if (matches.size() > 1) {
      matches.sort(Candidate::compare);
    }
    at = -1;
    return next();
  }

  @Override
  public boolean next() {
    if (++at < matches.size()) {
      return true;
    }
    matches = List.of();
    return false;
  }

  @Override
  public @Nullable Candidate[] match() {
    return matches.get(at);
  }
}
