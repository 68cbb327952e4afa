package dev.millrace.model.diagnostic;

import java.util.Locale;

/** Renders a diagnostic for a terminal. */
final class Snippet {
  private Snippet() {}

  static String of(Diagnostic diagnostic) {
    Span span = diagnostic.span();
    return "%s:%d:%d: %s: %s\n  %s\n  %s%s%s"
        .formatted(
            span.file(),
            span.line(),
            span.column(),
            diagnostic.severity().name().toLowerCase(Locale.ROOT),
            diagnostic.problem(),
            span.lineText().replace('\t', ' '),
            " ".repeat(span.column() - 1),
            "^".repeat(Math.max(1, span.length())),
            diagnostic.help() == null ? "" : "\n  help: " + diagnostic.help());
  }
}
