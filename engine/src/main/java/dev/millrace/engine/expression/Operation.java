package dev.millrace.engine.expression;

import dev.millrace.model.Type;
import dev.millrace.model.text.MalformedTextException;
import java.time.DateTimeException;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes the node of a function that is NULL if an operand is, or if it cannot be computed. Its
 * formula runs once the operands have their values, and reads those.
 */
final class Operation {
  private final String name;
  private final Type resultType;
  private final Evaluator[] operands;

  Operation(String name, Type resultType, Evaluator... operands) {
    this.name = name;
    this.resultType = resultType;
    this.operands = operands;
  }

  Type type() {
    return resultType;
  }

  int size() {
    return operands.length;
  }

  Evaluator operand(int index) {
    return operands[index];
  }

  /** An operand that is text to be parsed. It is parsed again only when it changes. */
  <T> Supplier<T> parsed(int index, Function<String, T> parser) {
    Evaluator operand = operands[index];
    return new Supplier<>() {
      private String text = "";
      private @Nullable T parsed;

      @Override
      public T get() {
        if (parsed == null || !text.equals(operand.object)) {
          parsed = parser.apply(operand.asText());
          text = operand.asText();
        }
        return parsed;
      }
    };
  }

  Evaluator givingLong(LongSupplier formula) {
    return new Node() {
      @Override
      boolean compute() {
        bits = formula.getAsLong();
        return true;
      }
    };
  }

  Evaluator givingBoolean(BooleanSupplier formula) {
    return new Node() {
      @Override
      boolean compute() {
        return answer(formula.getAsBoolean());
      }
    };
  }

  Evaluator givingDouble(DoubleSupplier formula) {
    return new Node() {
      @Override
      boolean compute() {
        double value = formula.getAsDouble();
        if (!Double.isFinite(value)) {
          throw new UncomputableException(
              Double.isNaN(value) ? "the result is not a number" : "the result is infinite");
        }
        // Adding zero turns -0.0 into 0.0, so that equal results also look alike.
        bits = Double.doubleToRawLongBits(value + 0.0);
        return true;
      }
    };
  }

  /** For a STRING or BLOB. */
  Evaluator givingObject(ObjectFormula formula) {
    return new Node() {
      @Override
      boolean compute() {
        object = formula.get();
        return object != null;
      }
    };
  }

  /** Gives null for a NULL that is no failure. */
  interface ObjectFormula {
    @Nullable Object get();
  }

  private abstract class Node extends Evaluator {
    Node() {
      super(resultType);
    }

    abstract boolean compute();

    @Override
    final boolean evaluate(Scope scope) {
      for (Evaluator operand : operands) {
        if (!operand.evaluate(scope)) {
          return false;
        }
      }
      try {
        return compute();
      } catch (ArithmeticException e) {
        // The JVM drops the message of an exception that it throws often.
        scope.trigger().expressionFailed(name + ": overflow");
      } catch (UncomputableException | MalformedTextException | DateTimeException e) {
        scope.trigger().expressionFailed(name + ": " + e.getMessage());
      }
      return false;
    }
  }
}
