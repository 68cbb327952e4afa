package dev.millrace.engine.expression;

import dev.millrace.model.Limits;

/** What one call of a user's function or aggregate may still spend, with all the calls it makes. */
public final class Budget {
  private final Limits limits;
  private long steps;
  private int depth;

  /** Ends every call under way. */
  public static final class ExhaustedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ExhaustedException(String what) {
      super(what, null, false, false);
    }
  }

  Budget(Limits limits) {
    this.limits = limits;
  }

  /** Whether no call is under way. */
  public boolean isIdle() {
    return depth == 0;
  }

  public void enter() {
    if (++depth > limits.functionDepth()) {
      throw new ExhaustedException(
          "nested more than " + limits.functionDepth() + " calls (the limit function-depth)");
    }
  }

  public void leave() {
    depth--;
  }

  public void spend(int cost) {
    steps += cost;
    if (steps > limits.functionSteps()) {
      throw new ExhaustedException(
          "took more than " + limits.functionSteps() + " steps (the limit function-steps)");
    }
  }

  public void reset() {
    steps = 0;
    depth = 0;
  }
}
