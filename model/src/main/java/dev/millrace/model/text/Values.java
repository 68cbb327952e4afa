package dev.millrace.model.text;

import dev.millrace.model.Type;
import java.util.Base64;
import java.util.Locale;

/** Reads a value of any type, as records and parameters spell it. A BLOB is base64. */
public final class Values {
  private Values() {}

  /** The value as {@code Row.boxed} holds it. */
  public static Object parse(String text, Type type) {
    return switch (type) {
      case BOOLEAN -> parseBoolean(text);
      case INTEGER -> parseInteger(text);
      case LONG -> Numbers.parseLong(text);
      case FLOAT -> Numbers.parseDouble(text);
      case STRING -> text;
      case TIMESTAMP -> Timestamps.parse(text);
      case INTERVAL -> Intervals.parse(text);
      case BLOB -> parseBlob(text);
    };
  }

  public static boolean parseBoolean(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> true;
      case "false", "f", "no", "n", "0" -> false;
      default -> throw new MalformedTextException(text, "a BOOLEAN", "write true or false");
    };
  }

  private static long parseInteger(String text) {
    long value = Numbers.parseLong(text);
    if (value != (int) value) {
      throw new MalformedTextException(text, "an INTEGER", "it needs more than 32 bits: use LONG");
    }
    return value;
  }

  private static byte[] parseBlob(String text) {
    try {
      return Base64.getDecoder().decode(text);
    } catch (IllegalArgumentException e) {
      throw new MalformedTextException(text, "a BLOB", "write its bytes in base64");
    }
  }
}
