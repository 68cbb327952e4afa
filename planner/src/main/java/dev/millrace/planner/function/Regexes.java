package dev.millrace.planner.function;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.millrace.model.text.MalformedTextException;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;

/** Regular expressions that match in linear time, and are small enough to compile. */
public final class Regexes {
  /** RE2/J follows alternatives and optional parts by recursion, so this also bounds its stack. */
  private static final int LARGEST = 5_000;

  private static final int LONGEST = 4 * LARGEST;
  private static final int DEEPEST = 200;

  /** Flags and empty quotations, after which a count repeats what came before them. */
  private static final java.util.regex.Pattern NOTHING =
      java.util.regex.Pattern.compile("\\(\\?[a-zA-Z-]*+\\)|\\\\Q\\\\E");

  private static final Pattern IGNORES_CASE = Pattern.compile("\\(\\?[a-zA-Z]*i");
  private static final Pattern HEXADECIMAL = Pattern.compile("\\\\x\\{([0-9a-fA-F]+)}");
  private static final Pattern UNFOLDABLE =
      Pattern.compile(
          "(?s)[\\x{1C80}-\\x{1C88}]|^\\[.*[\\x00-\\x{1C7F}]-\\\\?[\\x{1C89}-\\x{10FFFF}]");

  private Regexes() {}

  public static Pattern parse(String text) {
    if (isTooLarge(text)) {
      throw new MalformedTextException(
          text,
          "a regular expression of a workable size",
          "with its repetitions written out it may have "
              + LARGEST
              + " parts, nested "
              + DEEPEST
              + " deep");
    }
    if (IGNORES_CASE.matcher(text).find() && namesUnfoldableLetter(text)) {
      throw new MalformedTextException(
          text,
          "a regular expression that can ignore case",
          "leave U+1C80 to U+1C88 out of its letters and ranges, or match LOWER(text) without (?i)");
    }
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException e) {
      throw new MalformedTextException(
          text,
          "a regular expression (" + e.getDescription() + ")",
          "use RE2's syntax, which has no back references or look-around");
    }
  }

  /** RE2/J's tables are older than nine Cyrillic letters, and it folds their case for ever. */
  private static boolean namesUnfoldableLetter(String text) {
    for (int start = 0; start < text.length(); ) {
      int end = Math.min(endOfAtom(text, start) + 1, text.length());
      if (UNFOLDABLE.matcher(withoutHexadecimal(text.substring(start, end))).find()) {
        return true;
      }
      start = end;
    }
    return false;
  }

  private static String withoutHexadecimal(String atom) {
    StringBuilder plain = new StringBuilder();
    int copied = 0;
    for (Matcher escape = HEXADECIMAL.matcher(atom); escape.find(); copied = escape.end()) {
      BigInteger codePoint = new BigInteger(escape.group(1), 16);
      plain.append(atom, copied, escape.start());
      plain.appendCodePoint(codePoint.min(BigInteger.valueOf(Character.MAX_CODE_POINT)).intValue());
    }
    return plain.append(atom, copied, atom.length()).toString();
  }

  /** RE2/J writes counted repetitions out, so that ((a{999}){999}){999} would fill the heap. */
  private static boolean isTooLarge(String text) {
    if (text.length() > LONGEST) {
      return true;
    }
    Deque<Long> outer = new ArrayDeque<>();
    var nothing = NOTHING.matcher(text);
    long size = 0;
    long last = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      long repeats = c == '{' ? repetitions(text, i) : -1;
      if (nothing.region(i, text.length()).lookingAt()) {
        i = nothing.end() - 1;
      } else if (c == '(') {
        outer.push(size++);
      } else if (c == ')' && !outer.isEmpty()) {
        last = size - outer.pop();
      } else if (repeats >= 0) {
        size += last * Math.max(repeats - 1, 0);
        last *= Math.max(repeats, 1);
        i = text.indexOf('}', i);
      } else {
        i = endOfAtom(text, i);
        size++;
        last = c == '*' || c == '+' || c == '?' ? last + 1 : 1;
      }
      if (size > LARGEST || outer.size() > DEEPEST) {
        return true;
      }
    }
    return false;
  }

  /** The largest count in the braces that open here, or -1 if they hold no counts. */
  private static long repetitions(String text, int open) {
    long largest = 0;
    long count = 0;
    for (int i = open + 1; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '}' && i > open + 1) {
        return largest;
      }
      if (c != ',' && (c < '0' || c > '9')) {
        break;
      }
      count = c == ',' ? 0 : Math.min(count * 10 + (c - '0'), Integer.MAX_VALUE);
      largest = Math.max(largest, count);
    }
    return -1;
  }

  /** The last index of the escape, quotation, class or character that starts here. */
  private static int endOfAtom(String text, int start) {
    if (text.startsWith("\\Q", start)) {
      return after(text, "\\E", start + 2);
    }
    if (text.startsWith("\\x{", start)) {
      return after(text, "}", start);
    }
    if (text.charAt(start) != '[') {
      return text.charAt(start) == '\\' ? start + 1 : start;
    }
    int first = text.startsWith("[^", start) ? start + 2 : start + 1;
    int i = first;
    while (i < text.length() && (i == first || text.charAt(i) != ']')) {
      boolean named = text.startsWith("[:", i) && text.indexOf(":]", i) >= 0;
      i = named ? after(text, ":]", i) + 1 : text.charAt(i) == '\\' ? i + 2 : i + 1;
    }
    return i;
  }

  private static int after(String text, String closing, int from) {
    int found = text.indexOf(closing, from);
    return found < 0 ? text.length() : found + closing.length() - 1;
  }
}
