package dev.millrace.cases.relation;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Random rows, and random SQL over tables that are called a0, a1 and so on. */
final class RandomSql {
  /** Rows are numbered by n. The other columns have few values, so that many are equal. */
  static final String COLUMNS = "(n INTEGER, k INTEGER, v INTEGER, s VARCHAR, f DOUBLE)";

  private final Random random;

  RandomSql(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  String oneOf(String... choices) {
    return choices[below(choices.length)];
  }

  @Nullable Object[] row(int number) {
    return new @Nullable Object[] {
      number, orNull(below(4)), orNull(below(5) - 2), orNull(text()), orNull((below(9) - 4) / 2.0)
    };
  }

  /** Joins the tables from left to right. */
  String from(int count, IntFunction<String> table) {
    StringBuilder from = new StringBuilder(table.apply(0));
    for (int next = 1; next < count; next++) {
      String on =
          switch (below(8)) {
            case 0 -> condition(next + 1);
            case 1 -> tie(next) + " AND " + condition(next + 1);
            case 2 -> tie(next) + " AND " + tie(next);
            case 3 -> "COALESCE(a%d.k, 0) = a%d.k".formatted(below(next), next);
            default -> tie(next);
          };
      from.append(
          " %s JOIN %s ON %s"
              .formatted(oneOf("INNER", "LEFT", "RIGHT", "FULL"), table.apply(next), on));
    }
    return from.toString();
  }

  /** A WHERE clause, or nothing. */
  String where(int tables) {
    int conjuncts = below(3);
    return conjuncts == 0 ? "" : " WHERE " + list(conjuncts, " AND ", () -> condition(tables));
  }

  String condition(int tables) {
    String table = "a" + below(tables);
    String number = table + oneOf(".k", ".v");
    String operator = oneOf("=", "=", "<", "<=", ">", ">=", "<>");
    return switch (below(12)) {
      case 0 -> "(" + condition(tables) + " OR " + condition(tables) + ")";
      case 1 -> number + oneOf(" IS NULL", " IS NOT NULL");
      case 2 -> number + oneOf(" IN (", " NOT IN (") + list(3, ", ", this::integer) + ")";
      case 3 -> number + " BETWEEN " + integer() + " AND " + integer();
      case 4 -> table + ".s " + operator + " '" + text() + "'";
      case 5 -> table + ".f " + operator + " " + oneOf("0", "0.5", "-1.5", "1");
      case 6 -> integer() + " " + operator + " " + number;
      case 7, 8 -> number + " " + operator + " a" + below(tables) + oneOf(".k", ".v", ".f");
      case 9 -> "NOT (" + condition(tables) + ")";
      default -> number + " " + operator + " " + integer();
    };
  }

  String column(int tables) {
    return "a" + below(tables) + oneOf(".k", ".v", ".s", ".f");
  }

  String aggregate(int tables) {
    String number = "a" + below(tables) + oneOf(".k", ".v", ".f");
    String call =
        switch (below(6)) {
          case 0 -> "COUNT(*)";
          case 1 -> oneOf("COUNT(", "COUNT(DISTINCT ", "MIN(", "MAX(") + column(tables) + ")";
          case 2 -> oneOf("MEDIAN(", "VAR_POP(", "STDDEV_SAMP(") + number + ")";
          default -> oneOf("SUM(", "AVG(", "SUM(DISTINCT ") + number + ")";
        };
    return below(5) == 0 ? call + " FILTER (WHERE " + condition(tables) + ")" : call;
  }

  /** The items under the names c0, c1 and so on. */
  static String named(List<String> items) {
    List<String> named = new ArrayList<>();
    items.forEach(item -> named.add(item + " AS c" + named.size()));
    return String.join(", ", named);
  }

  private String tie(int next) {
    String column = oneOf("k", "k", "k", "v", "s");
    return "a%d.%s = a%d.%s".formatted(below(next), column, next, column);
  }

  private String integer() {
    return Integer.toString(below(6) - 2);
  }

  private String text() {
    return oneOf("", "a", "ab", "é");
  }

  private @Nullable Object orNull(Object value) {
    return below(7) == 0 ? null : value;
  }

  private static String list(int count, String separator, Supplier<String> item) {
    return Stream.generate(item).limit(count).collect(Collectors.joining(separator));
  }
}
