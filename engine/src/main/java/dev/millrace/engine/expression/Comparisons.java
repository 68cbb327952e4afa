package dev.millrace.engine.expression;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The nodes that compare values. */
final class Comparisons {
  /** The outcomes of a comparison, as bits of the set that makes an operator true. */
  private static final int BELOW = 1;

  private static final int SAME = 2;
  private static final int ABOVE = 4;

  private Comparisons() {}

  static Evaluator of(Builtin operator, Evaluator left, Evaluator right) {
    int accepted =
        switch (operator) {
          case EQUAL -> SAME;
          case NOT_EQUAL -> BELOW | ABOVE;
          case LESS -> BELOW;
          case LESS_OR_EQUAL -> BELOW | SAME;
          case GREATER -> ABOVE;
          case GREATER_OR_EQUAL -> SAME | ABOVE;
          default -> throw new IllegalArgumentException(operator + " is not a comparison");
        };
    if (left.type.isObject() && (operator == Builtin.EQUAL || operator == Builtin.NOT_EQUAL)) {
      return new Equality(left, right, operator == Builtin.EQUAL);
    }
    if (left instanceof Leaves.Field field && !left.type.isObject() && isKnown(right)) {
      return new FieldWithConstant(field, right.bits, accepted);
    }
    return new General(left, right, accepted);
  }

  /** The value, then the candidates. */
  static Evaluator in(Evaluator[] operands) {
    Evaluator value = operands[0];
    List<Evaluator> candidates = List.of(operands).subList(1, operands.length);
    if (value.type == Type.BLOB || !candidates.stream().allMatch(Comparisons::isKnown)) {
      return new In(operands);
    }
    Operation operation = new Operation("IN", Type.BOOLEAN, value);
    if (value.type == Type.STRING) {
      Set<String> texts = candidates.stream().map(Evaluator::asText).collect(Collectors.toSet());
      return operation.givingBoolean(() -> texts.contains(value.asText()));
    }
    long[] sorted = candidates.stream().mapToLong(Comparisons::canonical).sorted().toArray();
    return operation.givingBoolean(() -> Arrays.binarySearch(sorted, canonical(value)) >= 0);
  }

  private static long canonical(Evaluator value) {
    return value.type == Type.FLOAT && value.asDouble() == 0 ? 0 : value.bits;
  }

  private static boolean isKnown(Evaluator operand) {
    return operand instanceof Leaves.Constant constant && constant.present;
  }

  private static boolean accepts(int accepted, int order) {
    return (accepted & (1 << (order + 1))) != 0;
  }

  private static final class General extends Evaluator {
    private final Evaluator left;
    private final Evaluator right;
    private final int accepted;

    General(Evaluator left, Evaluator right, int accepted) {
      super(Type.BOOLEAN);
      this.left = left;
      this.right = right;
      this.accepted = accepted;
    }

    @Override
    boolean evaluate(Scope scope) {
      return left.evaluate(scope)
          && right.evaluate(scope)
          && answer(accepts(accepted, Ordering.compare(left, right)));
    }
  }

  private static final class Equality extends Evaluator {
    private final Evaluator left;
    private final Evaluator right;
    private final boolean wanted;

    Equality(Evaluator left, Evaluator right, boolean wanted) {
      super(Type.BOOLEAN);
      this.left = left;
      this.right = right;
      this.wanted = wanted;
    }

    @Override
    boolean evaluate(Scope scope) {
      return left.evaluate(scope)
          && right.evaluate(scope)
          && answer(Ordering.equal(left, right) == wanted);
    }
  }

  /** The shape of most filters, in one call. */
  private static final class FieldWithConstant extends Evaluator {
    private final int source;
    private final int column;
    private final boolean floats;
    private final long constant;
    private final int accepted;

    FieldWithConstant(Leaves.Field field, long constant, int accepted) {
      super(Type.BOOLEAN);
      this.source = field.source;
      this.column = field.column;
      this.floats = field.type == Type.FLOAT;
      this.constant = constant;
      this.accepted = accepted;
    }

    @Override
    boolean evaluate(Scope scope) {
      Row row = scope.source(source);
      return row != null && !row.isNull(column) && answer(test(row));
    }

    @Override
    public boolean holds(Scope scope) {
      Row row = scope.source(source);
      return row != null && !row.isNull(column) && test(row);
    }

    private boolean test(Row row) {
      return accepts(accepted, Ordering.compare(floats, row.getLong(column), constant));
    }
  }

  private static final class In extends Evaluator {
    private final Evaluator[] operands;

    In(Evaluator[] operands) {
      super(Type.BOOLEAN);
      this.operands = operands;
    }

    @Override
    boolean evaluate(Scope scope) {
      if (!operands[0].evaluate(scope)) {
        return false;
      }
      boolean known = true;
      for (int i = 1; i < operands.length; i++) {
        if (!operands[i].evaluate(scope)) {
          known = false;
        } else if (Ordering.equal(operands[0], operands[i])) {
          return answer(true);
        }
      }
      return known && answer(false);
    }
  }

  /** BETWEEN, for a value that must be computed only once. */
  static final class Between extends Evaluator {
    private final Evaluator value;
    private final Evaluator low;
    private final Evaluator high;

    Between(Evaluator value, Evaluator low, Evaluator high) {
      super(Type.BOOLEAN);
      this.value = value;
      this.low = low;
      this.high = high;
    }

    @Override
    boolean evaluate(Scope scope) {
      if (!value.evaluate(scope)) {
        return false;
      }
      boolean hasLow = low.evaluate(scope);
      if (hasLow && Ordering.compare(value, low) < 0) {
        return answer(false);
      }
      if (!high.evaluate(scope)) {
        return false;
      }
      return Ordering.compare(value, high) > 0 ? answer(false) : hasLow && answer(true);
    }
  }

  /** GREATEST, with a direction of 1, or LEAST, with -1. */
  static final class Extreme extends Evaluator {
    private final Evaluator[] operands;
    private final int direction;

    Extreme(Type type, Evaluator[] operands, int direction) {
      super(type);
      this.operands = operands;
      this.direction = direction;
    }

    @Override
    boolean evaluate(Scope scope) {
      Evaluator best = operands[0];
      for (Evaluator operand : operands) {
        if (!operand.evaluate(scope)) {
          return false;
        }
        if (Ordering.compare(operand, best) == direction) {
          best = operand;
        }
      }
      return take(best);
    }
  }
}
