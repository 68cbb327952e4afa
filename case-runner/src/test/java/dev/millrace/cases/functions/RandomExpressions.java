package dev.millrace.cases.functions;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Well-typed random expressions, each in CCL and in DuckDB's SQL. In a form, {@code #L}, {@code
 * #F}, {@code #S}, {@code #B}, {@code #T} and {@code #V} stand for any LONG, FLOAT, STRING,
 * BOOLEAN, TIMESTAMP and INTERVAL, {@code #K} for a small count and {@code #P} for a small positive
 * one; {@code @0} is the first of them in SQL.
 */
final class RandomExpressions {
  /**
   * FLOAT results whose last digit depends on the library, so that nothing may be built on them.
   */
  private static final char APPROXIMATE = 'A';

  private final List<Form> forms = new ArrayList<>();
  private final Random random;

  /** One expression in both languages. */
  record Pair(String ccl, String sql) {}

  private record Form(char type, String ccl, String sql) {}

  RandomExpressions(Random random) {
    this.random = random;
    addForEveryType();
    addNumbers();
    addText();
    addTime();
  }

  /** One expression for each form, with operands that are up to so many forms deep. */
  List<Pair> oneOfEach(int depth) {
    return forms.stream().map(form -> fill(form, depth)).toList();
  }

  private void addForEveryType() {
    same('B', "#B AND #B", "#B OR #B", "NOT #B", "#L < #F", "#L IN (0, 2, 7)", "#S IN ('a', '')");
    add('B', "#B XOR #B", "@0 <> @1");
    for (char type : "LFSBTV".toCharArray()) {
      String any = "#" + type;
      for (String operator : List.of("=", "<>", "<", "<=", ">", ">=")) {
        same('B', any + " " + operator + " " + any);
      }
      for (String test :
          List.of("? IS NULL", "? BETWEEN ? AND ?", "? IN (?, ?)", "? NOT IN (?, ?)")) {
        same('B', test.replace("?", any));
      }
      for (String choice :
          List.of(
              "COALESCE(?, ?)",
              "NULLIF(?, ?)",
              "CASE WHEN #B THEN ? WHEN #B THEN ? END",
              "CASE #L WHEN #L THEN ? WHEN #K THEN ? ELSE ? END")) {
        same(type, choice.replace("?", any));
      }
      for (String name : List.of("GREATEST", "LEAST")) {
        add(
            type,
            name + "(" + any + ", " + any + ")",
            "CASE WHEN @0 IS NOT NULL AND @1 IS NOT NULL THEN " + name + "(@0, @1) END");
      }
    }
  }

  private void addNumbers() {
    same(
        'L', "#L + #L", "#L - #L", "#L * #L", "#L % #L", "- #L", "ABS(#L)", "SIGN(#F)", "SIGN(#L)");
    add('L', "#L / #L", "@0 // @1");
    add('L', "BITAND(#L, #L)", "@0 & @1");
    add('L', "BITOR(#L, #L)", "@0 | @1");
    add('L', "BITXOR(#L, #L)", "xor(@0, @1)");
    add('L', "TO_LONG(#F)", "CAST(trunc(@0) AS BIGINT)");
    add('L', "TO_INTEGER(#L)", "CAST(@0 AS INTEGER)");
    same('L', "CAST(#B AS INTEGER)", "ROUND(#L % 10000, -2)");
    same('B', "CAST(#L AS BOOLEAN)");
    same('F', "#F + #F", "#F - #L", "#F * #F", "#F / #F", "#L / #F", "- #F", "ABS(#F)");
    same('F', "#F % #F", "CEIL(#F)", "FLOOR(#F)", "ROUND(#F)", "SQRT(#F)", "CAST(#L AS DOUBLE)");
    for (String name :
        List.of(
            "EXP", "LN", "LOG10", "LOG2", "SIN", "COS", "TAN", "COT", "ASIN", "ACOS", "ATAN",
            "SINH", "COSH", "TANH", "DEGREES", "RADIANS")) {
      same(APPROXIMATE, name + "(#F)");
    }
    same(
        APPROXIMATE,
        "#F ^ #K",
        "POWER(#F, #F)",
        "ATAN2(#F, #F)",
        "PI() * #F",
        "ROUND(#F / 7, CAST(#K AS INTEGER))");
  }

  private void addText() {
    same(
        'S', "#S || #S", "#S || #L", "#B || #S", "LOWER(#S)", "UPPER(#S)", "TRIM(#S)", "LTRIM(#S)");
    same('S', "RTRIM(#S, #S)", "LEFT(#S, #K - 2)", "RIGHT(#S, #K - 2)", "SUBSTR(#S, #P)");
    same('S', "SUBSTR(#S, #K, #K)", "REPLACE(#S, #S, #S)", "SPLIT_PART(#S, 'a', #P)");
    same('S', "SPLIT_PART(#S, ' ', - #P)", "CHR(CAST(128510 + #K AS INTEGER))");
    add(
        'S',
        "REGEXP_REPLACE(#S, '(a+)(.)', '$2-$1')",
        "regexp_replace(@0, '(a+)(.)', '\\2-\\1', 'g')");
    add('S', "REGEXP_EXTRACT(#S, '(.)[ab]', 1)", "NULLIF(regexp_extract(@0, '(.)[ab]', 1), '')");
    same('L', "LENGTH(#S)", "INSTR(#S, #S)", "ASCII(#S)");
    same('B', "#S LIKE #S", "#S LIKE '%a_%'", "#S NOT LIKE '_%b'", "#S LIKE '%!%%' ESCAPE '!'");
    add('B', "#S REGEXP_LIKE '^.?a|b$'", "regexp_matches(@0, '^.?a|b$')");
  }

  private void addTime() {
    same('T', "#T + #V", "#V + #T", "#T - #V");
    same('V', "#V + #V", "#V - #V", "#V * #K", "- #V");
    add('V', "#T - #T", "to_microseconds(epoch_us(@0) - epoch_us(@1))");
    for (String name : List.of("YEAR", "MONTH", "DAYOFMONTH", "HOUR", "MINUTE", "SECOND")) {
      same('L', name + "(#T)");
    }
    add('L', "DAYOFWEEK(#T)", "dayofweek(@0) + 1");
    add('L', "TO_LONG(#T, 'micros')", "epoch_us(@0)");
    add('T', "TO_TIMESTAMP(#L % 4000000000, 'seconds')", "epoch_ms(@0 % 4000000000 * 1000)");
    add('S', "TO_STRING(#T, 'MM/dd HH:mm:ss')", "strftime(@0, '%m/%d %H:%M:%S')");
    for (String unit :
        List.of("second", "minute", "hour", "day", "week", "month", "quarter", "year")) {
      add('T', "DATEFLOOR('" + unit + "', #T)", "date_trunc('" + unit + "', @0)");
    }
  }

  private void same(char type, String... texts) {
    for (String text : texts) {
      String sql = text;
      for (int i = 0; sql.contains("#"); i++) {
        sql = sql.replaceFirst("#.", "@" + i);
      }
      add(type, text, sql);
    }
  }

  private void add(char type, String ccl, String sql) {
    // Where CCL gives NULL, DuckDB raises an error or gives a FLOAT that is not finite.
    String guarded =
        switch (type) {
          case 'F', APPROXIMATE -> "finite(TRY(" + sql + "))";
          case 'L' -> "CAST(TRY(" + sql + ") AS BIGINT)";
          case 'T' -> "CAST(" + sql + " AS TIMESTAMP)";
          default -> "(" + sql + ")";
        };
    forms.add(new Form(type, ccl, guarded));
  }

  private Pair fill(Form form, int depth) {
    String ccl = form.ccl();
    String sql = form.sql();
    for (int i = 0; ccl.contains("#"); i++) {
      int at = ccl.indexOf('#');
      Pair operand = any(ccl.charAt(at + 1), depth);
      ccl = ccl.substring(0, at) + operand.ccl() + ccl.substring(at + 2);
      sql = sql.replace("@" + i, operand.sql());
    }
    return new Pair("(" + ccl + ")", sql);
  }

  private Pair any(char type, int depth) {
    List<Form> fitting = forms.stream().filter(form -> form.type() == type).toList();
    if (depth == 0 || fitting.isEmpty() || random.nextInt(3) == 0) {
      return leaf(type);
    }
    return fill(fitting.get(random.nextInt(fitting.size())), depth - 1);
  }

  private Pair leaf(char type) {
    return switch (type) {
      case 'L' -> pick("BIGINT", "i", "i", "n", "n", "0", "2", "(-7)", "2147483647");
      case 'F' -> pick("DOUBLE", "f", "f", "g", "g", "0.5", "(-2.5)", "0.0");
      case 'S' -> pick("VARCHAR", "s", "s", "w", "w", "'a'", "''", "'b😀'");
      case 'B' -> pick("BOOLEAN", "b", "b", "(i > 0)", "TRUE", "FALSE");
      case 'T' -> pick("TIMESTAMP", "t", "t", "TIMESTAMP '2024-02-29 23:15:00'");
      case 'V' -> pick("INTERVAL", "v", "v", "INTERVAL '01:30:00'");
      case 'K' -> pick("BIGINT", "k", "k", "0", "1", "3");
      case 'P' -> pick("BIGINT", "(k + 1)", "1", "2");
      default -> throw new AssertionError(type);
    };
  }

  private Pair pick(String sqlType, String... texts) {
    String text = texts[random.nextInt(texts.length)];
    return new Pair(text, "CAST(" + text + " AS " + sqlType + ")");
  }
}
