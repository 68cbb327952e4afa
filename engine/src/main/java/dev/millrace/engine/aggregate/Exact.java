package dev.millrace.engine.aggregate;

import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import java.math.BigInteger;

/**
 * An integer times a power of two, so that sums and products of FLOATs and LONGs lose nothing. The
 * integer is odd or zero: each number has one form. The range of a FLOAT bounds its size.
 */
final class Exact {
  static final Exact ZERO = new Exact(BigInteger.ZERO, 0);

  static final Codec<Exact> CODEC =
      Codecs.of(
          (number, out) -> {
            out.writeBytes(number.digits.toByteArray());
            out.writeSigned(number.exponent);
          },
          in -> new Exact(new BigInteger(in.readBytes()), Math.toIntExact(in.readSigned())),
          number -> 88 + number.digits.bitLength() / Byte.SIZE,
          number -> number.signum() == 0);

  private static final int FRACTION_BITS = 52;

  /** More than a LONG has, so that a quotient rounds to one as the true quotient would. */
  private static final int QUOTIENT_BITS = 68;

  private final BigInteger digits;
  private final int exponent;

  private Exact(BigInteger digits, int exponent) {
    int zeros = digits.getLowestSetBit();
    this.digits = zeros > 0 ? digits.shiftRight(zeros) : digits;
    this.exponent = zeros < 0 ? 0 : exponent + zeros;
  }

  static Exact of(long value) {
    return of(value, 0);
  }

  /** The value must be finite. */
  static Exact of(double value) {
    int exponent = Math.getExponent(value);
    long fraction = Double.doubleToRawLongBits(value) & ((1L << FRACTION_BITS) - 1);
    long digits = exponent < Double.MIN_EXPONENT ? fraction : fraction | (1L << FRACTION_BITS);
    return of(
        value < 0 ? -digits : digits, Math.max(exponent, Double.MIN_EXPONENT) - FRACTION_BITS);
  }

  private static Exact of(long digits, int exponent) {
    int zeros = Long.numberOfTrailingZeros(digits);
    return digits == 0 ? ZERO : new Exact(BigInteger.valueOf(digits >> zeros), exponent + zeros);
  }

  int signum() {
    return digits.signum();
  }

  Exact plus(Exact other) {
    if (signum() == 0 || other.signum() == 0) {
      return signum() == 0 ? other : this;
    }
    int least = Math.min(exponent, other.exponent);
    return new Exact(
        digits.shiftLeft(exponent - least).add(other.digits.shiftLeft(other.exponent - least)),
        least);
  }

  Exact minus(Exact other) {
    return plus(other.negated());
  }

  Exact negated() {
    return new Exact(digits.negate(), exponent);
  }

  Exact times(Exact other) {
    return new Exact(digits.multiply(other.digits), exponent + other.exponent);
  }

  /** The quotient, with a last bit that stands for all those that were cut off. */
  Exact over(Exact divisor) {
    int shift = Math.max(0, QUOTIENT_BITS + divisor.digits.bitLength() - digits.bitLength());
    BigInteger[] division = digits.abs().shiftLeft(shift).divideAndRemainder(divisor.digits.abs());
    BigInteger quotient = division[1].signum() == 0 ? division[0] : division[0].setBit(0);
    return new Exact(
        signum() == divisor.signum() ? quotient : quotient.negate(),
        exponent - divisor.exponent - shift);
  }

  /** The nearest double, which may be infinite. */
  double toDouble() {
    return scaledDown(0);
  }

  /** The root of a number that is not negative. It may be finite where the number is not. */
  double squareRoot() {
    int half = (exponent + digits.bitLength()) / 2;
    return Math.scalb(Math.sqrt(scaledDown(2 * half)), half);
  }

  /** A half goes away from zero. The result must fit. */
  long toNearestLong() {
    BigInteger doubled = digits.abs().shiftLeft(exponent + 1);
    return signum() * doubled.add(BigInteger.ONE).shiftRight(1).longValue();
  }

  private double scaledDown(int powerOfTwo) {
    BigInteger magnitude = digits.abs();
    int dropped = Math.max(0, magnitude.bitLength() - (Long.SIZE - 2));
    // The digits are odd, so whatever is dropped is not zero, and must break a tie upwards.
    long top = magnitude.shiftRight(dropped).longValue() | (dropped > 0 ? 1 : 0);
    return Math.scalb((double) (signum() * top), exponent + dropped - powerOfTwo);
  }
}
