package dev.millrace.engine.pattern;

import java.util.Arrays;
import java.util.List;

/**
 * The runs in which an attempt has just failed, where any other attempt that enters them would fail
 * too. Without them, retrying each row of a long run would cost the square of its length.
 */
final class DeadEnds {
  private final List<RunVariable> variables;
  private final long[] from;
  private final long[] to;
  private final boolean[] late;
  private final long[] times;

  DeadEnds(List<RunVariable> variables) {
    this.variables = variables;
    from = new long[variables.size()];
    to = new long[variables.size()];
    late = new boolean[variables.size()];
    times = new long[variables.size()];
  }

  void clear() {
    Arrays.fill(to, 0);
  }

  /** Notes an attempt that fails on a row of this time, because of WITHIN or not. */
  void note(Attempt attempt, boolean tooLate, long time) {
    for (int variable = 0; variable < attempt.variable; variable++) {
      if (variables.get(variable).forgetsStart) {
        from[variable] = attempt.starts[variable];
        to[variable] = attempt.starts[variable + 1];
        late[variable] = tooLate;
        times[variable] = time;
      }
    }
  }

  /** Whether the attempt, which may take rows until an instant, is about to enter such a run. */
  boolean isAhead(Attempt attempt, long until) {
    int variable = attempt.variable;
    return attempt.cursor >= from[variable]
        && attempt.cursor < to[variable]
        && !attempt.isInRun()
        && (!late[variable] || times[variable] >= until);
  }

  /** Whether it is WITHIN that would end the attempt. */
  boolean isLate(Attempt attempt) {
    return late[attempt.variable];
  }
}
