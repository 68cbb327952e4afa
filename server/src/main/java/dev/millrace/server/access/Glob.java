package dev.millrace.server.access;

/** A name in which {@code *} stands for any run of characters. Matching never backtracks. */
record Glob(String pattern, boolean ignoreCase) {
  static Glob exactCase(String pattern) {
    return new Glob(pattern, false);
  }

  /** Ignores case exactly as the look-up of a stream's name does. */
  static Glob anyCase(String pattern) {
    return new Glob(pattern, true);
  }

  boolean matches(String text) {
    String[] pieces = pattern.split("\\*", -1);
    if (pieces.length == 1) {
      return text.length() == pattern.length() && isAt(text, 0, pattern);
    }
    if (!isAt(text, 0, pieces[0])) {
      return false;
    }
    int at = pieces[0].length();
    for (int i = 1; i < pieces.length - 1; i++) {
      while (!isAt(text, at, pieces[i])) {
        if (++at > text.length()) {
          return false;
        }
      }
      at += pieces[i].length();
    }
    String last = pieces[pieces.length - 1];
    int start = text.length() - last.length();
    return start >= at && isAt(text, start, last);
  }

  private boolean isAt(String text, int at, String piece) {
    return text.regionMatches(ignoreCase, at, piece, 0, piece.length());
  }
}
