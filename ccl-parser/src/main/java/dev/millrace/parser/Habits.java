package dev.millrace.parser;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * What people write that CCL does not take: habits from other languages, and the parts of CCL that
 * are not built. They are looked for only where parsing has failed, so they reserve no word.
 */
final class Habits {
  /**
   * A habit.
   *
   * @param words matches upper-case tokens with a space between them; a string is {@code ''}
   */
  record Habit(Pattern words, String code, String problem, String help) {}

  static final List<Habit> ALL =
      List.of(
          habit(
              "MATCH_RECOGNIZE",
              "CCL has no MATCH_RECOGNIZE",
              "for adjacent rows write FROM S AS (X, *Y, Z) PARTITION BY k WHERE ...; to skip rows, FROM A, B MATCHING [10 MINUTES: A, B]"),
          habit(
              "(\\S+ ){1,2}FOLLOWING",
              "a frame cannot cover later rows, which have not arrived yet",
              "end it with AND CURRENT ROW, or use WINDOW SLIDING"),
          habit(
              "WINDOW HOPPING|SLIDING \\( SIZE",
              "slices that overlap are SLIDING, with a size and then a slide",
              "write WINDOW SLIDING (10 MINUTES, 1 MINUTE)"),
          habit(
              "EMIT (CHANGES|FINAL)",
              "CCL has no EMIT",
              "leave it out: a query publishes each change, and with WINDOW TUMBLING (1 MINUTE) one final result"),
          habit(
              "^WITH",
              "CCL has no WITH before a query",
              "write CREATE LOCAL STREAM name AS SELECT ..., or a subquery in FROM"),
          habit(
              "WITH \\(",
              "CCL has no WITH (...)",
              "write PROPERTIES TOPIC = 'name', TIMESTAMP COLUMN = column"),
          habit(
              "PROPERTIES \\(",
              "PROPERTIES takes no parentheses",
              "write PROPERTIES TOPIC = 'name', KEY = \"a, b\""),
          habit(
              "^CREATE (TEMPORARY |MATERIALIZED )?(TABLE|VIEW)",
              "CCL has no tables or views",
              "write CREATE INPUT STREAM for a topic, CREATE STREAM ... AS for a query, or CREATE PUBLIC WINDOW ... KEEP LAST PER key for a table"),
          habit(
              "^CREATE OR REPLACE|IF NOT EXISTS|^DROP|^ALTER",
              "a project declares each thing once, and is deployed as a whole",
              "write a plain CREATE"),
          habit(
              "WATERMARK FOR|GRACE PERIOD",
              "lateness is a property of the input stream",
              "declare it with PROPERTIES TIMESTAMP COLUMN = column, OUT OF ORDER DELAY = 5 SECONDS"),
          habit(
              "PRIMARY KEY|\\w+ KEY [,)]",
              "a column is not declared as a key",
              "use KEEP LAST PER column on a window, or PROPERTIES KEY = \"column\" on an output stream"),
          habit(
              "\\w+ NOT NULL [,)]",
              "a column cannot be declared NOT NULL",
              "leave it out, and filter with WHERE column IS NOT NULL"),
          habit(
              "TUMBLING \\( SIZE",
              "TUMBLING takes its size without the word SIZE",
              "write WINDOW TUMBLING (1 MINUTE)"),
          habit(
              "(TABLE \\( )?(TUMBLE|HOP|CUMULATE) \\(( TABLE)?",
              "CCL has no window functions in FROM",
              "write FROM stream WINDOW TUMBLING (1 MINUTE) or WINDOW SLIDING (10 MINUTES, 1 MINUTE)"),
          habit(
              "(?<!FIRST )WITHIN \\S+",
              "a join has no WITHIN",
              "give its sources windows: FROM A KEEP 1 HOUR JOIN B KEEP 1 HOUR ON ..."),
          habit(
              "FOR SYSTEM_TIME",
              "CCL has no temporal tables",
              "join the stream to a window: JOIN Rates KEEP LAST PER currency ON ..."),
          habit(
              "PARTITION BY",
              "a query has no PARTITION BY",
              "use GROUP BY or PER; set the record key with PROPERTIES KEY = \"column\""),
          habit(
              "USING \\(|NATURAL JOIN",
              "a join names its columns in ON",
              "write JOIN B ON A.id = B.id"),
          habit(
              "(INTERSECT|EXCEPT) (ALL|SELECT)",
              "UNION is the only operator on queries",
              "use a join, or a LEFT JOIN with IS NULL"),
          habit(
              "SELECT TOP|FETCH (FIRST|NEXT)",
              "CCL has no TOP or FETCH",
              "write ORDER BY ... LIMIT n, or KEEP n LARGEST BY column"),
          habit(
              "KEEP (LAST|FIRST) \\d+",
              "a count window has no LAST or FIRST before its count",
              "write KEEP 10 ROWS"),
          habit(
              "^(DELETE|UPDATE|SET)",
              "a change needs a stream that triggers it",
              "begin with ON: ON Closed DELETE FROM Open WHERE Open.id = Closed.id"),
          habit("EXTRACT \\( \\w+ FROM", "CCL has no EXTRACT", "write HOUR(t), YEAR(t) and so on"),
          habit(
              "IS (NOT )?(DISTINCT|TRUE|FALSE)",
              "IS tests for NULL only",
              "write IS NULL or IS NOT NULL, or compare with COALESCE(a = b, FALSE)"),
          habit(
              "AS ''",
              "quotes make a string, not a name",
              "quote a name with backticks: AS `my name`"),
          habit("= =", "equality is a single `=`", "write a = b"),
          habit("&&", "`&&` joins the terms of a pattern, not conditions", "write AND"),
          habit("!", "`!` negates a term of a pattern, not a condition", "write NOT"),
          habit(": :", "CCL has no `::`", "write CAST(value AS type)"),
          habit(
              "->",
              "`->` only picks a column of what an aggregate returns",
              "read the object into a STRING column, and use JSON_VALUE(column, '$.field')"),
          habit("#", "`#` starts no comment", "start a comment with --"),
          habit(
              "[\u2018\u2019\u201C\u201D]",
              "this is a typographic quote",
              "write a string between straight quotes: 'text'"));

  private Habits() {}

  /** A token as the patterns see it. */
  static String word(String token) {
    return token.length() > 1 && "'\"`".indexOf(token.charAt(0)) >= 0
        ? "''"
        : token.toUpperCase(Locale.ROOT);
  }

  private static Habit habit(String words, String problem, String help) {
    return new Habit(pattern(words), "syntax", problem, help);
  }

  private static Pattern pattern(String words) {
    return Pattern.compile("(?<!\\S)(?:" + words + ")(?!\\S)");
  }
}
