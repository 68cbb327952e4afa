package dev.millrace.connectors.json;

/**
 * A field's value.
 *
 * @param text a string's content, or the JSON text of anything else
 */
record JsonValue(boolean quoted, String text) {
  private static final int EXCERPT_LENGTH = 60;

  boolean isNull() {
    return !quoted && text.equals("null");
  }

  /** Its beginning, for a message. */
  String excerpt() {
    StringBuilder shown = new StringBuilder();
    text.codePoints()
        .limit(EXCERPT_LENGTH)
        .forEach(
            point -> {
              if (Character.isISOControl(point) || isLoneSurrogate(point)) {
                shown.append("\\u%04x".formatted(point));
              } else {
                shown.appendCodePoint(point);
              }
            });
    if (text.codePointCount(0, text.length()) > EXCERPT_LENGTH) {
      shown.append("...");
    }
    return quoted ? "\"" + shown + "\"" : shown.toString();
  }

  static boolean isLoneSurrogate(int codePoint) {
    return Character.getType(codePoint) == Character.SURROGATE;
  }
}
