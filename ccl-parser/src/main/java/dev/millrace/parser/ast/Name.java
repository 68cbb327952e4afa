package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import java.util.Locale;

/** A name as it is spelled, without its quotes. */
public record Name(String text, Span span) {
  /** What all spellings of a name have in common. */
  public static String key(String text) {
    return text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  public String key() {
    return key(text);
  }

  public boolean is(String other) {
    return text.equalsIgnoreCase(other);
  }

  @Override
  public String toString() {
    return text;
  }
}
