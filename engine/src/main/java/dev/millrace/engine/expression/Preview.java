package dev.millrace.engine.expression;

import dev.millrace.state.bytes.ByteWriter;

/** For pure expressions that are computed ahead of their owner, which reports what fails. */
public final class Preview implements Trigger {
  private boolean failed;

  /** Whether a condition holds or fails, in a scope with this trigger. */
  public boolean passes(Condition condition, Scope scope) {
    failed = false;
    return condition.holds(scope) || failed;
  }

  /** Writes a key, in a scope with this trigger, and says whether it could be computed. */
  public boolean writes(KeyMaker keys, Scope scope, ByteWriter out) {
    failed = false;
    keys.write(scope, out);
    return !failed;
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
