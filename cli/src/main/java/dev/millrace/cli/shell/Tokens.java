package dev.millrace.cli.shell;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts what has been typed so far into tokens. Unlike CCL's lexer it takes unfinished text. */
final class Tokens {
  /** In the order of the groups of {@link #TOKEN}. */
  enum Kind {
    SPACE,
    COMMENT,
    STRING,
    QUOTED_NAME,
    NUMBER,
    WORD,
    SYMBOL
  }

  record Token(Kind kind, String text, int start) {
    boolean is(String word) {
      return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(word);
    }

    /** The name that it spells, without any backquotes. */
    String name() {
      return kind == Kind.QUOTED_NAME ? text.replaceAll("^`|`$", "").replace("``", "`") : text;
    }
  }

  private static final Pattern TOKEN =
      Pattern.compile(
          "(\\s+)|(--[^\\n]*|//[^\\n]*|/\\*.*?(?:\\*/|\\z))|('[^']*'?|\"[^\"]*\"?)|((?:`[^`]*`?)++)"
              + "|(\\d[\\w.]*)|([\\p{L}_$][\\p{L}\\p{N}_]*)|(.)",
          Pattern.DOTALL);

  private Tokens() {}

  /** Every character is in one of them. */
  static List<Token> all(String text) {
    List<Token> tokens = new ArrayList<>();
    for (Matcher match = TOKEN.matcher(text); match.find(); ) {
      int group = 0;
      for (Kind kind : Kind.values()) {
        if (match.group(++group) != null) {
          tokens.add(new Token(kind, match.group(), match.start()));
        }
      }
    }
    return tokens;
  }

  /** Without spaces and comments. */
  static List<Token> significant(String text) {
    return all(text).stream()
        .filter(token -> token.kind() != Kind.SPACE && token.kind() != Kind.COMMENT)
        .toList();
  }

  static boolean isQuery(String text) {
    List<Token> tokens = significant(text);
    return !tokens.isEmpty() && (tokens.get(0).is("SELECT") || tokens.get(0).is("("));
  }

  /** A query goes on until its semicolon. Anything else ends with its line. */
  static boolean isComplete(String text) {
    String last = text;
    while (!significant(last.substring(endOfFirst(last))).isEmpty()) {
      last = last.substring(endOfFirst(last));
    }
    List<Token> tokens = significant(last);
    return !isQuery(last) || tokens.get(tokens.size() - 1).is(";");
  }

  /** Where the first statement ends: after a query's semicolon, or else with the line. */
  static int endOfFirst(String text) {
    List<Token> tokens = significant(text);
    if (tokens.isEmpty()) {
      return text.length();
    }
    int lineEnd = (text + "\n").indexOf('\n', tokens.get(0).start());
    int limit = isQuery(text) ? text.length() : lineEnd;
    return tokens.stream()
        .filter(token -> token.is(";") && token.start() < limit)
        .mapToInt(token -> token.start() + 1)
        .findFirst()
        .orElse(limit);
  }

  /** Whether FROM or JOIN is followed by one of the names. */
  static boolean readsFrom(String query, List<String> names) {
    List<Token> tokens = significant(query);
    for (int i = 1; i < tokens.size(); i++) {
      if ((tokens.get(i - 1).is("FROM") || tokens.get(i - 1).is("JOIN"))
          && names.stream().anyMatch(tokens.get(i).name()::equalsIgnoreCase)) {
        return true;
      }
    }
    return false;
  }

  static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }
}
