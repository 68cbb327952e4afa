package dev.millrace.engine.expression;

/** An operation that has no value for its operands. The node that ran it gives NULL. */
final class UncomputableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** It has no stack trace, since bad data can raise one for every row. */
  UncomputableException(String why) {
    super(why, null, false, false);
  }

  static UncomputableException tooLong(int longest) {
    return new UncomputableException(
        "the result is longer than " + longest + " characters (the limit record-bytes)");
  }
}
