package dev.millrace.engine.expression;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.text.LikePattern;
import dev.millrace.planner.function.Regexes;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** LIKE and the regular expressions. */
final class PatternFunctions {
  private PatternFunctions() {}

  static Evaluator compile(Builtin function, Operation operation, int longest) {
    Evaluator text = operation.operand(0);
    Evaluator last = operation.operand(operation.size() - 1);
    Supplier<Pattern> regex = operation.parsed(1, Regexes::parse);
    return switch (function) {
      case LIKE -> {
        Supplier<LikePattern> like = like(operation);
        yield operation.givingBoolean(() -> like.get().matches(text.asText()));
      }
      case REGEXP_LIKE -> operation.givingBoolean(() -> regex.get().matcher(text.asText()).find());
      case REGEXP_EXTRACT ->
          operation.givingObject(
              () -> extract(regex.get(), text.asText(), operation.size() == 2 ? 0 : last.bits));
      case REGEXP_REPLACE ->
          operation.givingObject(() -> replace(regex.get(), text.asText(), last.asText(), longest));
      default -> throw new IllegalArgumentException(function + " takes no pattern");
    };
  }

  private static Supplier<LikePattern> like(Operation operation) {
    if (operation.size() == 2) {
      return operation.parsed(1, LikePattern::parse);
    }
    Supplier<Supplier<LikePattern>> byEscape =
        operation.parsed(
            2, escape -> operation.parsed(1, pattern -> LikePattern.parse(pattern, escape)));
    return () -> byEscape.get().get();
  }

  private static @Nullable String extract(Pattern regex, String text, long group) {
    Matcher matcher = regex.matcher(text);
    int checked = groupOf(matcher, group);
    return matcher.find() ? matcher.group(checked) : null;
  }

  private static String replace(Pattern regex, String text, String replacement, int longest) {
    Matcher matcher = regex.matcher(text);
    StringBuilder result = new StringBuilder();
    int copied = 0;
    int from = 0;
    while (from <= text.length() && matcher.find(from)) {
      result.append(text, copied, matcher.start());
      expand(replacement, matcher, result, longest);
      copied = matcher.end();
      from = copied;
      if (matcher.start() == copied) {
        from += copied < text.length() ? Character.charCount(text.codePointAt(copied)) : 1;
      }
    }
    if ((long) result.length() + text.length() - copied > longest) {
      throw UncomputableException.tooLong(longest);
    }
    return result.append(text, copied, text.length()).toString();
  }

  /** Both {@code $1} and {@code \1} name a group; a backslash makes any other character plain. */
  private static void expand(String replacement, Matcher match, StringBuilder result, int longest) {
    for (int i = 0; i < replacement.length(); i++) {
      char c = replacement.charAt(i);
      boolean marked = (c == '$' || c == '\\') && i + 1 < replacement.length();
      char next = marked ? replacement.charAt(i + 1) : c;
      if (marked && next >= '0' && next <= '9') {
        String group = match.group(groupOf(match, next - '0'));
        result.append(group == null ? "" : group);
        i++;
      } else if (marked && c == '\\') {
        result.append(next);
        i++;
      } else {
        result.append(c);
      }
      if (result.length() > longest) {
        throw UncomputableException.tooLong(longest);
      }
    }
  }

  private static int groupOf(Matcher matcher, long group) {
    if (group < 0 || group > matcher.groupCount()) {
      throw new UncomputableException("the pattern has no group " + group);
    }
    return (int) group;
  }
}
