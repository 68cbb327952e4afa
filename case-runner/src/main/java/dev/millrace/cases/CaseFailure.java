package dev.millrace.cases;

/** A case is malformed, or the program did not do what it expects. */
final class CaseFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int line;

  CaseFailure(int line, String message) {
    super(message);
    this.line = line;
  }

  int line() {
    return line;
  }
}
