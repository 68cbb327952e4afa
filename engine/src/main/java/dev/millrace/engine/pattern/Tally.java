package dev.millrace.engine.pattern;

import dev.millrace.model.Limits;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What all the walks of one search share: the rows that ONCE has used up, and the work done. */
final class Tally {
  private final long mostTries;
  private Set<Long> used = new HashSet<>();
  private long tries;

  Tally(Limits limits) {
    mostTries = Matchers.mostTries(limits);
  }

  void reset() {
    tries = 0;
    if (!used.isEmpty()) {
      used = new HashSet<>();
    }
  }

  /** Counts a stored row that is looked at, and says whether the search may go on. */
  boolean spend() {
    return ++tries <= mostTries;
  }

  void exhaust() {
    tries = mostTries + 1;
  }

  boolean isExhausted() {
    return tries > mostTries;
  }

  void use(Candidate candidate) {
    used.add(candidate.number());
  }

  boolean isUsed(long number) {
    return !used.isEmpty() && used.contains(number);
  }

  boolean hasUsed(@Nullable Candidate[] match) {
    for (Candidate candidate : match) {
      if (candidate != null && isUsed(candidate.number())) {
        return true;
      }
    }
    return false;
  }
}
