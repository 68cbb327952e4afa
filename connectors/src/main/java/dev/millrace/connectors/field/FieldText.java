package dev.millrace.connectors.field;

/**
 * A field's value, as its record spells it.
 *
 * @param text a string's content, or the JSON text of anything else
 */
public record FieldText(boolean quoted, String text) {
  private static final int EXCERPT_LENGTH = 60;

  public static final FieldText NULL = new FieldText(false, "null");

  /** Its beginning, for a message. */
  public String excerpt() {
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
