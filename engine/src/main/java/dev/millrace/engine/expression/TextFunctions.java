package dev.millrace.engine.expression;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The functions on strings. Positions and lengths count code points. */
final class TextFunctions {
  /** Beyond every string, and small enough to add without overflow. */
  private static final long FAR = 1L << 40;

  private TextFunctions() {}

  static Evaluator compile(Builtin function, Operation operation, int longest) {
    Evaluator a = operation.operand(0);
    // A function never reads an operand that it was not given.
    Evaluator b = operation.operand(Math.min(1, operation.size() - 1));
    Evaluator c = operation.operand(operation.size() - 1);
    return switch (function) {
      case LENGTH ->
          operation.givingLong(() -> a.type == Type.BLOB ? a.asBlob().length : length(a.asText()));
      case INSTR -> operation.givingLong(() -> position(a.asText(), b.asText()));
      case ASCII ->
          operation.givingLong(() -> a.asText().isEmpty() ? 0 : a.asText().codePointAt(0));
      case CHR -> operation.givingObject(() -> character(a.bits));
      case CONCAT -> operation.givingObject(() -> concat(operation, longest));
      case LOWER -> operation.givingObject(() -> a.asText().toLowerCase(Locale.ROOT));
      case UPPER -> operation.givingObject(() -> a.asText().toUpperCase(Locale.ROOT));
      case TRIM, LTRIM, RTRIM ->
          operation.givingObject(
              () -> trim(a.asText(), operation.size() == 1 ? " " : b.asText(), function));
      case LEFT -> operation.givingObject(() -> left(a.asText(), b.bits));
      case RIGHT -> operation.givingObject(() -> right(a.asText(), b.bits));
      case SUBSTR ->
          operation.givingObject(
              () ->
                  operation.size() == 2
                      ? slice(a.asText(), Math.max(b.bits, 1) - 1, FAR)
                      : substring(a.asText(), b.bits, c.bits));
      case REPLACE ->
          operation.givingObject(() -> replace(a.asText(), b.asText(), c.asText(), longest));
      case SPLIT_PART -> operation.givingObject(() -> part(a.asText(), b.asText(), c.bits));
      default -> throw new IllegalArgumentException(function + " is not a function on strings");
    };
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  private static int position(String text, String part) {
    int index = text.indexOf(part);
    return index < 0 ? 0 : text.codePointCount(0, index) + 1;
  }

  private static String character(long codePoint) {
    if (codePoint < 0
        || codePoint > Character.MAX_CODE_POINT
        || (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE)) {
      throw new UncomputableException(codePoint + " is not the code point of a character");
    }
    return Character.toString((int) codePoint);
  }

  private static String concat(Operation parts, int longest) {
    long length = 0;
    for (int i = 0; i < parts.size(); i++) {
      length += parts.operand(i).asText().length();
    }
    if (length > longest) {
      throw UncomputableException.tooLong(longest);
    }
    StringBuilder whole = new StringBuilder((int) length);
    for (int i = 0; i < parts.size(); i++) {
      whole.append(parts.operand(i).asText());
    }
    return whole.toString();
  }

  private static String trim(String text, String characters, Builtin ends) {
    int start = 0;
    int end = text.length();
    while (ends != Builtin.RTRIM
        && start < end
        && characters.indexOf(text.codePointAt(start)) >= 0) {
      start += Character.charCount(text.codePointAt(start));
    }
    while (ends != Builtin.LTRIM
        && start < end
        && characters.indexOf(text.codePointBefore(end)) >= 0) {
      end -= Character.charCount(text.codePointBefore(end));
    }
    return text.substring(start, end);
  }

  private static String left(String text, long count) {
    return slice(text, 0, count < 0 ? length(text) + count : count);
  }

  private static String right(String text, long count) {
    return slice(text, count < 0 ? -Math.max(count, -FAR) : length(text) - count, FAR);
  }

  /** As in standard SQL, positions before the first count towards the length. */
  private static String substring(String text, long from, long count) {
    if (count < 0) {
      throw new UncomputableException("the length " + count + " is negative");
    }
    long end = from < 0 ? from + count : Math.min(from, FAR) + Math.min(count, FAR);
    return slice(text, Math.max(from, 1) - 1, Math.max(end, 1) - 1);
  }

  /** Those of the code points from {@code start} to before {@code end} that the text has. */
  private static String slice(String text, long start, long end) {
    long first = Math.max(start, 0);
    if (end <= first) {
      return "";
    }
    int from = advance(text, 0, first);
    return text.substring(from, advance(text, from, end - first));
  }

  private static int advance(String text, int from, long codePoints) {
    if (codePoints >= text.length() - from) {
      return text.length();
    }
    int index = from;
    for (long i = 0; i < codePoints && index < text.length(); i++) {
      index += Character.charCount(text.codePointAt(index));
    }
    return index;
  }

  private static String replace(String text, String part, String replacement, int longest) {
    if (part.isEmpty()) {
      return text;
    }
    long length = text.length();
    if (replacement.length() > part.length()) {
      for (int at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length())) {
        length += replacement.length() - part.length();
      }
    }
    if (length > longest) {
      throw UncomputableException.tooLong(longest);
    }
    return text.replace(part, replacement);
  }

  /** Counts from 1, or from -1 at the end. */
  private static String part(String text, String separator, long n) {
    if (n == 0) {
      throw new UncomputableException("parts count from 1");
    }
    List<String> parts = new ArrayList<>();
    int start = 0;
    while (n < 0 || parts.size() < n) {
      int end = separator.isEmpty() ? -1 : text.indexOf(separator, start);
      parts.add(text.substring(start, end < 0 ? text.length() : end));
      if (end < 0) {
        break;
      }
      start = end + separator.length();
    }
    long index = n < 0 ? parts.size() + n : n - 1;
    return index >= 0 && index < parts.size() ? parts.get((int) index) : "";
  }
}
