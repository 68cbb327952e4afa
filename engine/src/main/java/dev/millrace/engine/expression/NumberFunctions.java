package dev.millrace.engine.expression;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.DoubleUnaryOperator;

/** Arithmetic on numbers and times. StrictMath makes every node of a cluster agree to the bit. */
final class NumberFunctions {
  /** Rounding to more digits than this, either side of the point, changes nothing more. */
  private static final int MOST_DIGITS = 400;

  private static final double[] POWERS_OF_TEN = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
  private static final double LN_2 = StrictMath.log(2);

  private NumberFunctions() {}

  static Evaluator ofOne(Builtin function, Operation operation) {
    Evaluator a = operation.operand(0);
    if (a.type != Type.FLOAT) {
      return switch (function) {
        case NEGATE -> operation.givingLong(() -> Math.negateExact(a.bits));
        case ABS -> operation.givingLong(() -> Math.absExact(a.bits));
        case SIGN -> operation.givingLong(() -> Long.signum(a.bits));
        default -> throw new IllegalArgumentException(function + " takes a FLOAT");
      };
    }
    if (function == Builtin.SIGN) {
      return operation.givingLong(() -> (long) Math.signum(a.asDouble()));
    }
    DoubleUnaryOperator formula = ofFloat(function);
    return operation.givingDouble(() -> formula.applyAsDouble(a.asDouble()));
  }

  static Evaluator ofTwo(Builtin function, Operation operation) {
    Evaluator a = operation.operand(0);
    Evaluator b = operation.operand(1);
    if (operation.type() == Type.FLOAT) {
      return operation.givingDouble(
          switch (function) {
            case ADD -> () -> a.asDouble() + b.asDouble();
            case SUBTRACT -> () -> a.asDouble() - b.asDouble();
            case MULTIPLY -> () -> a.asDouble() * b.asDouble();
            case DIVIDE -> () -> a.asDouble() / divisor(b.asDouble());
            case MOD -> () -> a.asDouble() % divisor(b.asDouble());
            case POWER -> () -> StrictMath.pow(a.asDouble(), b.asDouble());
            case ATAN2 -> () -> StrictMath.atan2(a.asDouble(), b.asDouble());
            case ROUND -> () -> round(a.asDouble(), b.bits);
            default -> throw new IllegalArgumentException(function + " gives no FLOAT");
          });
    }
    if (b.type == Type.FLOAT) {
      return operation.givingLong(() -> scale(a.bits, function, b.asDouble()));
    }
    return operation.givingLong(
        switch (function) {
          case ADD -> () -> Math.addExact(a.bits, b.bits);
          case SUBTRACT -> () -> Math.subtractExact(a.bits, b.bits);
          case MULTIPLY -> () -> Math.multiplyExact(a.bits, b.bits);
          case DIVIDE -> () -> b.bits == -1 ? Math.negateExact(a.bits) : a.bits / divisor(b.bits);
          case MOD -> () -> a.bits % divisor(b.bits);
          case ROUND -> () -> round(a.bits, b.bits);
          case BITAND -> () -> a.bits & b.bits;
          case BITOR -> () -> a.bits | b.bits;
          case BITXOR -> () -> a.bits ^ b.bits;
          default -> throw new IllegalArgumentException(function + " gives a FLOAT");
        });
  }

  private static DoubleUnaryOperator ofFloat(Builtin function) {
    return switch (function) {
      case NEGATE -> x -> -x;
      case ABS -> Math::abs;
      case CEIL -> Math::ceil;
      case FLOOR -> Math::floor;
      case SQRT -> Math::sqrt;
      case EXP -> StrictMath::exp;
      case LN -> StrictMath::log;
      case LOG10 -> StrictMath::log10;
      case LOG2 -> NumberFunctions::log2;
      case SIN -> StrictMath::sin;
      case COS -> StrictMath::cos;
      case TAN -> StrictMath::tan;
      case COT -> x -> 1 / StrictMath.tan(x);
      case ASIN -> StrictMath::asin;
      case ACOS -> StrictMath::acos;
      case ATAN -> StrictMath::atan;
      case SINH -> StrictMath::sinh;
      case COSH -> StrictMath::cosh;
      case TANH -> StrictMath::tanh;
      case DEGREES -> StrictMath::toDegrees;
      case RADIANS -> StrictMath::toRadians;
      default -> throw new IllegalArgumentException(function + " does not take one FLOAT");
    };
  }

  private static double log2(double x) {
    int exponent = Math.getExponent(x);
    return x == Math.scalb(1.0, exponent) ? exponent : StrictMath.log(x) / LN_2;
  }

  private static long divisor(long value) {
    if (value == 0) {
      throw divisionByZero();
    }
    return value;
  }

  private static double divisor(double value) {
    if (value == 0) {
      throw divisionByZero();
    }
    return value;
  }

  private static UncomputableException divisionByZero() {
    return new UncomputableException("division by zero");
  }

  /** An interval times or over a FLOAT, to the nearest microsecond. */
  private static long scale(long micros, Builtin function, double factor) {
    BigDecimal interval = BigDecimal.valueOf(micros);
    BigDecimal scaled =
        function == Builtin.MULTIPLY
            ? interval.multiply(BigDecimal.valueOf(factor)).setScale(0, RoundingMode.HALF_UP)
            : interval.divide(BigDecimal.valueOf(divisor(factor)), 0, RoundingMode.HALF_UP);
    return scaled.longValueExact();
  }

  private static long round(long value, long digits) {
    return digits >= 0 ? value : round(BigDecimal.valueOf(value), digits).longValueExact();
  }

  /** Rounds the decimal that the FLOAT prints as, so that 1.005 goes up as its reader expects. */
  private static double round(double value, long digits) {
    if (digits >= 0 && digits < POWERS_OF_TEN.length) {
      double power = POWERS_OF_TEN[(int) digits];
      double scaled = value * power;
      double nearest = Math.rint(scaled);
      // Away from a half, the error of the product cannot change which way it rounds.
      if (Math.abs(scaled) < 1e12 && Math.abs(scaled - nearest) < 0.499) {
        return nearest / power;
      }
    }
    return Double.parseDouble(round(BigDecimal.valueOf(value), digits).toString());
  }

  private static BigDecimal round(BigDecimal value, long digits) {
    return digits >= value.scale()
        ? value
        : value.setScale((int) Math.max(-MOST_DIGITS, digits), RoundingMode.HALF_UP);
  }
}
