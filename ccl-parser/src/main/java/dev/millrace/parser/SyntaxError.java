package dev.millrace.parser;

import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.diagnostic.Span;

/** Ends the parsing of one statement. */
final class SyntaxError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Diagnostic diagnostic;

  SyntaxError(Diagnostic diagnostic) {
    super(diagnostic.problem(), null, false, false);
    this.diagnostic = diagnostic;
  }

  static SyntaxError of(Span span, String problem, String help) {
    return new SyntaxError(Diagnostic.error("syntax", span, problem, help));
  }

  static SyntaxError missingSemicolon(Span span) {
    return of(span, "a semicolon is missing here", "end each statement with `;`");
  }

  static SyntaxError tooDeep(Span span, TextLimits limits) {
    return new SyntaxError(
        Diagnostic.error(
            "limit",
            span,
            "this is nested too deeply: the limit `nesting` is " + limits.nesting(),
            "split it over several statements; in a long chain such as a + b + c, put parentheses around groups of terms"));
  }

  Diagnostic diagnostic() {
    return diagnostic;
  }
}
