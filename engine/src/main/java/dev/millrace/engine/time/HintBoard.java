package dev.millrace.engine.time;

import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The latest hint of every input partition of a project, shared by its tasks in one process. */
public final class HintBoard {
  /**
   * What the hints add up to.
   *
   * @param newestTimed the project's newest timed row
   * @param newest the same, REFERENCE rows included
   * @param leastPromise the least promise of the timed partitions
   * @param quietFor how long all partitions were quiet together; negative if they were not
   */
  public record Summary(Moment newestTimed, Moment newest, Moment leastPromise, long quietFor) {}

  private final List<Input> inputs;
  private final @Nullable Hint[][] hints;

  public HintBoard(Plan plan) {
    inputs = plan.program().inputs();
    hints = new Hint[inputs.size()][];
    for (int input = 0; input < hints.length; input++) {
      hints[input] = new Hint[plan.stages().get(input).tasks()];
    }
  }

  public synchronized void post(Hint hint) {
    hints[hint.input()][hint.partition()] = hint;
  }

  public synchronized @Nullable Hint latest(int input, int partition) {
    return hints[input][partition];
  }

  public synchronized Summary summary() {
    Moment newestTimed = Moment.NONE;
    Moment newest = Moment.NONE;
    Moment leastPromise = new Moment(Long.MAX_VALUE, 0);
    long quietFrom = Long.MIN_VALUE;
    long quietTo = Long.MAX_VALUE;
    for (int input = 0; input < hints.length; input++) {
      boolean timed = inputs.get(input).timing().stamp() != Input.Stamp.NONE;
      for (Hint hint : hints[input]) {
        if (timed) {
          leastPromise = leastPromise.orEarlier(hint == null ? Moment.NONE : hint.promise());
        }
        if (hint == null) {
          quietTo = Hint.NEVER;
          continue;
        }
        newest = newest.orLater(hint.newest());
        newestTimed = timed ? newestTimed.orLater(hint.newest()) : newestTimed;
        quietFrom = Math.max(quietFrom, hint.quietSince());
        quietTo = Math.min(quietTo, hint.readToEndAt());
      }
    }
    return new Summary(
        newestTimed, newest, leastPromise, quietTo == Hint.NEVER ? -1 : quietTo - quietFrom);
  }
}
