package dev.millrace.engine.expression;

/** For computing again what was computed before, or only for an index: it reports no failure. */
public record QuietTrigger(Trigger trigger) implements Trigger {
  @Override
  public long now() {
    return trigger.now();
  }

  @Override
  public long nextRandom() {
    return trigger.nextRandom();
  }

  @Override
  public void expressionFailed(String detail) {}

  @Override
  public void limitReached(String detail) {}
}
