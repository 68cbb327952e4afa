package dev.millrace.planner.function;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.millrace.model.text.MalformedTextException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;

/** Regular expressions that match in linear time, and are small enough to compile. */
public final class Regexes {
  /** RE2/J follows alternatives and optional parts by recursion, so this also bounds its stack. */
  private static final int LARGEST = 5_000;

  private static final int DEEPEST = 200;

  /** Flags and empty quotations, after which a count repeats what came before them. */
  private static final java.util.regex.Pattern NOTHING =
      java.util.regex.Pattern.compile("\\(\\?[a-zA-Z-]*+\\)|\\\\Q\\\\E");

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
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException e) {
      throw new MalformedTextException(
          text,
          "a regular expression (" + e.getDescription() + ")",
          "use RE2's syntax, which has no back references or look-around");
    }
  }

  /** RE2/J writes counted repetitions out, so that ((a{999}){999}){999} would fill the heap. */
  private static boolean isTooLarge(String text) {
    Deque<Long> outer = new ArrayDeque<>();
    Matcher nothing = NOTHING.matcher(text);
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
