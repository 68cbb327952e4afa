package dev.millrace.model.diagnostic;

import java.util.Locale;

/** Renders a diagnostic for a terminal. Of a long line it shows the part around the span. */
final class Snippet {
  private static final int SHOWN = 160;
  private static final int SHOWN_BEFORE = 60;
  private static final String CUT = "...";

  private Snippet() {}

  static String of(Diagnostic diagnostic) {
    Span span = diagnostic.span();
    int[] line = span.lineText().codePoints().toArray();
    int start = Math.min(span.column() - 1, line.length);
    int from = line.length <= SHOWN ? 0 : Math.max(0, start - SHOWN_BEFORE);
    int to = Math.min(line.length, from + SHOWN);
    String before = from > 0 ? CUT : "";
    return "%s:%d:%d: %s: %s\n  %s%s%s\n  %s%s%s"
        .formatted(
            span.file(),
            span.line(),
            span.column(),
            diagnostic.severity().name().toLowerCase(Locale.ROOT),
            printable(diagnostic.problem()),
            before,
            printable(new String(line, from, to - from)),
            to < line.length ? CUT : "",
            " ".repeat(before.length() + width(line, from, start)),
            "^".repeat(Math.max(1, width(line, start, Math.min(to, start + span.length())))),
            diagnostic.help() == null ? "" : "\n  help: " + printable(diagnostic.help()));
  }

  /** A tab would move the caret, and other control characters could drive the terminal. */
  private static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  private static int width(int[] line, int from, int to) {
    int width = 0;
    for (int i = from; i < to; i++) {
      width += width(line[i]);
    }
    return width;
  }

  /** The cells of a terminal that a character fills. */
  private static int width(int character) {
    int type = Character.getType(character);
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        (character >= 0x1100 && character <= 0x115F)
            || (character >= 0x2E80 && character <= 0xA4CF)
            || (character >= 0xAC00 && character <= 0xD7A3)
            || (character >= 0xF900 && character <= 0xFAFF)
            || (character >= 0xFE30 && character <= 0xFE6F)
            || (character >= 0xFF00 && character <= 0xFF60)
            || (character >= 0x1F300 && character <= 0x1FAFF)
            || (character >= 0x20000 && character <= 0x3FFFD);
    return wide ? 2 : 1;
  }
}
