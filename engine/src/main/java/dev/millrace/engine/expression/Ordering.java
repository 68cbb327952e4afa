package dev.millrace.engine.expression;

import dev.millrace.model.Type;
import java.util.Arrays;

/** The order of values, which is also that of their keys. */
final class Ordering {
  private Ordering() {}

  /** Compares the latest values of two nodes of one form, giving -1, 0 or 1. */
  static int compare(Evaluator left, Evaluator right) {
    if (left.type == Type.STRING) {
      return Integer.signum(compare(left.asText(), right.asText()));
    }
    if (left.type == Type.BLOB) {
      return Integer.signum(Arrays.compareUnsigned(left.asBlob(), right.asBlob()));
    }
    return compare(left.type == Type.FLOAT, left.bits, right.bits);
  }

  static int compare(boolean floats, long left, long right) {
    if (!floats) {
      return Long.compare(left, right);
    }
    double a = Double.longBitsToDouble(left);
    double b = Double.longBitsToDouble(right);
    return a < b ? -1 : a > b ? 1 : 0;
  }

  static boolean equal(Evaluator left, Evaluator right) {
    return left.type == Type.STRING
        ? left.asText().equals(right.object)
        : compare(left, right) == 0;
  }

  /** By code point: String.compareTo would put U+FFFD after an emoji. */
  private static int compare(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      char a = left.charAt(i);
      char b = right.charAt(i);
      if (a != b) {
        boolean alike = Character.isSurrogate(a) == Character.isSurrogate(b);
        return alike ? a - b : Character.isSurrogate(a) ? 1 : -1;
      }
    }
    return left.length() - right.length();
  }
}
