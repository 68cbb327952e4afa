package dev.millrace.engine.expression;

/** For pure expressions that are computed ahead of their owner, which reports what fails. */
public final class Preview implements Trigger {
  private boolean failed;

  /** Whether a condition holds or fails, in a scope with this trigger. */
  public boolean passes(Condition condition, Scope scope) {
    failed = false;
    return condition.holds(scope) || failed;
  }

  @Override
  public long now() {
    throw new IllegalStateException("an expression that is computed ahead is not pure");
  }

  @Override
  public long nextRandom() {
    return now();
  }

  @Override
  public void expressionFailed(String detail) {
    failed = true;
  }

  @Override
  public void limitReached(String detail) {
    failed = true;
  }
}
