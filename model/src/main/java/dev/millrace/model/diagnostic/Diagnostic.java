package dev.millrace.model.diagnostic;

import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong or doubtful in a program.
 *
 * @param code a stable name of the kind of problem, such as {@code unknown-column}
 * @param help what would fix it
 */
public record Diagnostic(
    Severity severity, String code, Span span, String problem, @Nullable String help) {
  /** An error refuses the program; a warning does not. */
  public enum Severity {
    ERROR,
    WARNING
  }

  public static Diagnostic error(String code, Span span, String problem, @Nullable String help) {
    return new Diagnostic(Severity.ERROR, code, span, problem, help);
  }

  public static Diagnostic warning(String code, Span span, String problem, @Nullable String help) {
    return new Diagnostic(Severity.WARNING, code, span, problem, help);
  }

  /** The place, the line with a caret under the span, the problem and the help. */
  public String render() {
    return Snippet.of(this);
  }
}
