package dev.millrace.engine.pattern;

import dev.millrace.engine.expression.Trigger;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Limits;
import dev.millrace.model.pattern.Finding;
import dev.millrace.model.pattern.PatternPlan;
import dev.millrace.model.pattern.RowPattern;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds all the matches that one row decides, in their order, by merging those of each branch. */
final class MatchSearch {
  private final List<List<Cursor>> cursorsByPivot = new ArrayList<>();
  private final List<Cursor> open = new ArrayList<>();
  private final Tally tally;
  private final Trigger trigger;
  private final Limits limits;

  MatchSearch(PatternPlan plan, RowPattern pattern, AliasRows[] stored, OperatorContext context) {
    limits = context.limits();
    trigger = context.trigger();
    tally = new Tally(limits);
    pattern.aliases().forEach(alias -> cursorsByPivot.add(new ArrayList<>()));
    for (Finding finding : plan.findings()) {
      Walk walk = new Walk(finding, pattern, stored, tally, context);
      cursorsByPivot
          .get(finding.pivot())
          .add(finding.isInFromOrder() ? walk : new SortedWalk(walk, tally, limits));
    }
  }

  /**
   * The matches in which the row fills one of the pivots. Past a limit there are none, and that is
   * reported.
   *
   * @param once the aliases whose rows, once they are in a match, are in no later one
   */
  List<@Nullable Candidate[]> find(Candidate row, long pivots, int[] once) {
    tally.reset();
    for (long rest = pivots; rest != 0; rest &= rest - 1) {
      for (Cursor cursor : cursorsByPivot.get(Long.numberOfTrailingZeros(rest))) {
        if (cursor.start(row)) {
          open.add(cursor);
        }
      }
    }
    List<@Nullable Candidate[]> matches = open.isEmpty() ? List.of() : merge(once);
    if (tally.isExhausted()) {
      open.clear();
      trigger.limitReached(
          "one row has more than "
              + limits.resultsPerRow()
              + " results, or takes more than "
              + Matchers.mostTries(limits)
              + " tries to find them, so none of them was published; narrow the pattern with ON,"
              + " ONCE or a shorter interval, or raise results-per-row");
      return List.of();
    }
    return matches;
  }

  private List<@Nullable Candidate[]> merge(int[] once) {
    List<@Nullable Candidate[]> matches = new ArrayList<>();
    while (!open.isEmpty() && !tally.isExhausted()) {
      Cursor least = open.get(0);
      for (int i = 1; i < open.size(); i++) {
        least = Candidate.compare(open.get(i).match(), least.match()) < 0 ? open.get(i) : least;
      }
      @Nullable Candidate[] match = least.match();
      // Two branches may come upon the same rows.
      if (!tally.hasUsed(match)
          && (matches.isEmpty()
              || Candidate.compare(matches.get(matches.size() - 1), match) != 0)) {
        matches.add(match.clone());
        for (int alias : once) {
          Candidate used = match[alias];
          if (used != null) {
            tally.use(used);
          }
        }
      }
      if (matches.size() > limits.resultsPerRow()) {
        tally.exhaust();
      } else if (!least.next()) {
        open.remove(least);
      }
    }
    return matches;
  }
}
