package dev.millrace.engine.expression;

import dev.millrace.model.Limits;

/** What one call of a CREATE FUNCTION may still spend, with all the calls that it makes. */
final class Budget {
  private final Limits limits;
  private long steps;
  private int depth;

  /** Ends every call under way. */
  static final class ExhaustedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private ExhaustedException(String what) {
      super(what, null, false, false);
    }
  }

  Budget(Limits limits) {
    this.limits = limits;
  }

  /** Whether no call is under way. */
  boolean isIdle() {
    return depth == 0;
  }

  void enter() {
    if (++depth > limits.functionDepth()) {
      throw new ExhaustedException(
          "nested more than " + limits.functionDepth() + " calls (the limit function-depth)");
    }
  }

  void leave() {
    depth--;
  }

  void spend(int cost) {
    steps += cost;
    if (steps > limits.functionSteps()) {
      throw new ExhaustedException(
          "took more than " + limits.functionSteps() + " steps (the limit function-steps)");
    }
  }

  void reset() {
    steps = 0;
    depth = 0;
  }
}
