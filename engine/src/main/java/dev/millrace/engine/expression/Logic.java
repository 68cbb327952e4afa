package dev.millrace.engine.expression;

import dev.millrace.model.Type;

/** Three-valued logic, and the nodes that choose one of their operands. */
final class Logic {
  private Logic() {}

  /** AND or OR. It stops at the first operand that decides it. */
  static final class Junction extends Evaluator {
    private final Evaluator[] operands;

    /** FALSE for AND, TRUE for OR. */
    private final boolean decisive;

    Junction(Evaluator[] operands, boolean decisive) {
      super(Type.BOOLEAN);
      this.operands = operands;
      this.decisive = decisive;
    }

    @Override
    boolean evaluate(Scope scope) {
      boolean known = true;
      for (Evaluator operand : operands) {
        if (!operand.evaluate(scope)) {
          known = false;
        } else if ((operand.bits != 0) == decisive) {
          return answer(decisive);
        }
      }
      return known && answer(!decisive);
    }

    @Override
    public boolean holds(Scope scope) {
      for (Evaluator operand : operands) {
        if (operand.holds(scope) == decisive) {
          return decisive;
        }
      }
      return !decisive;
    }
  }

  /** NOT. */
  static final class Not extends Evaluator {
    private final Evaluator operand;

    Not(Evaluator operand) {
      super(Type.BOOLEAN);
      this.operand = operand;
    }

    @Override
    boolean evaluate(Scope scope) {
      return operand.evaluate(scope) && answer(operand.bits == 0);
    }
  }

  /** IS NULL. */
  static final class IsNull extends Evaluator {
    private final Evaluator operand;

    IsNull(Evaluator operand) {
      super(Type.BOOLEAN);
      this.operand = operand;
    }

    @Override
    boolean evaluate(Scope scope) {
      return answer(!operand.evaluate(scope));
    }
  }

  /** IF, and CASE with conditions. The last result is the default. */
  static final class Choice extends Evaluator {
    private final Evaluator[] conditions;
    private final Evaluator[] results;

    Choice(Type type, Evaluator[] conditions, Evaluator[] results) {
      super(type);
      this.conditions = conditions;
      this.results = results;
    }

    @Override
    boolean evaluate(Scope scope) {
      int chosen = 0;
      while (chosen < conditions.length && !conditions[chosen].holds(scope)) {
        chosen++;
      }
      return results[chosen].evaluate(scope) && take(results[chosen]);
    }
  }

  /** CASE on a value. */
  static final class Case extends Evaluator {
    private final Evaluator[] operands;

    Case(Type type, Evaluator[] operands) {
      super(type);
      this.operands = operands;
    }

    @Override
    boolean evaluate(Scope scope) {
      Evaluator value = operands[0];
      Evaluator chosen = operands[operands.length - 1];
      if (value.evaluate(scope)) {
        for (int i = 1; i < operands.length - 1; i += 2) {
          if (operands[i].evaluate(scope) && Ordering.equal(value, operands[i])) {
            chosen = operands[i + 1];
            break;
          }
        }
      }
      return chosen.evaluate(scope) && take(chosen);
    }
  }

  /** COALESCE. */
  static final class Coalesce extends Evaluator {
    private final Evaluator[] operands;

    Coalesce(Type type, Evaluator[] operands) {
      super(type);
      this.operands = operands;
    }

    @Override
    boolean evaluate(Scope scope) {
      for (Evaluator operand : operands) {
        if (operand.evaluate(scope)) {
          return take(operand);
        }
      }
      return false;
    }
  }

  /** NULLIF. */
  static final class NullIf extends Evaluator {
    private final Evaluator value;
    private final Evaluator unwanted;

    NullIf(Evaluator value, Evaluator unwanted) {
      super(value.type);
      this.value = value;
      this.unwanted = unwanted;
    }

    @Override
    boolean evaluate(Scope scope) {
      return value.evaluate(scope)
          && !(unwanted.evaluate(scope) && Ordering.equal(value, unwanted))
          && take(value);
    }
  }
}
