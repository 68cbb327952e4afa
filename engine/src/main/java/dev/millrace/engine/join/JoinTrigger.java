package dev.millrace.engine.join;

import dev.millrace.engine.expression.Trigger;
import dev.millrace.model.Row;

/** A join's trigger, which does not report a failure again when the row that caused it leaves. */
final class JoinTrigger implements Trigger {
  private final Trigger trigger;
  private boolean repeating;

  JoinTrigger(Trigger trigger) {
    this.trigger = trigger;
  }

  /** Says whether what is computed from now on has been computed before. */
  void setRepeating(boolean repeating) {
    this.repeating = repeating;
  }

  @Override
  public long now() {
    return trigger.now();
  }

  @Override
  public long nextRandom() {
    return trigger.nextRandom();
  }

  @Override
  public long nextRandom(Row groupKey) {
    return trigger.nextRandom(groupKey);
  }

  @Override
  public void expressionFailed(String detail) {
    if (!repeating) {
      trigger.expressionFailed(detail);
    }
  }

  @Override
  public void limitReached(String detail) {
    trigger.limitReached(detail);
  }
}
