package dev.millrace.benchmarks.windows;

import dev.millrace.model.Micros;

/**
 * A statement whose window holds a given number of rows, or fills to that number and is cleared. In
 * its text, {@code #} stands for the number.
 */
public enum Shape {
  ROWS(sumOver("KEEP # ROWS")),
  EVERY_ROWS(sumOver("KEEP EVERY # ROWS")),
  INTERVAL(sumOver("KEEP # MILLISECONDS")),
  EVERY_INTERVAL(sumOver("KEEP EVERY # MILLISECONDS")),
  UNTIL(sumOver("KEEP UNTIL '17:00 America/New_York'")),
  FOR(sumOver("KEEP FOR life")),
  BUCKETS(sumOver("KEEP 10 BUCKETS BY tenth")),
  ROWS_AND_INTERVAL(sumOver("KEEP # ROWS KEEP # SECONDS")),
  LARGEST(sumOver("KEEP # LARGEST ROWS BY score")),
  LARGEST_AND_INTERVAL(sumOver("KEEP 10 LARGEST ROWS BY price KEEP # MILLISECONDS")),
  MIN("INSERT INTO Out SELECT MIN(price) FROM S KEEP # ROWS;"),
  MAX("INSERT INTO Out SELECT MAX(price) FROM S KEEP # ROWS;"),
  MEDIAN("INSERT INTO Out SELECT MEDIAN(price) FROM S KEEP # ROWS;"),
  JOIN_100_KEYS(joinOn("S.slot % 100")),
  JOIN_ALL_KEYS(joinOn("S.slot")),
  JOIN_CHANGING("INSERT INTO Out SELECT W.price FROM S, S AS W KEEP # ROWS WHERE W.id = S.recent;"),
  ALL_UPDATED(
      """
      CREATE WINDOW W SCHEMA (slot LONG, price FLOAT) KEEP ALL;
      ON S UPDATE W SET price = S.price WHERE W.slot = S.slot OTHERWISE INSERT S.slot, S.price;
      INSERT INTO Out SELECT SUM(price) FROM W;
      """);

  private static final long DAY = 86_400 * Micros.PER_SECOND;

  private final String text;

  Shape(String text) {
    this.text = text;
  }

  String statements(int held) {
    return text.replace("#", Integer.toString(held));
  }

  /** The time from one row to the next. */
  long spacing(int held) {
    return this == UNTIL ? DAY / held : Micros.PER_MILLI;
  }

  /** The window is filled once, and then only read. */
  private static String joinOn(String key) {
    return """
        CREATE WINDOW W SCHEMA (slot LONG, price FLOAT) KEEP LAST PER slot;
        INSERT INTO W SELECT slot, price FROM S WHERE id < #;
        INSERT INTO Out SELECT W.price FROM S, W WHERE W.slot = %s;
        """
        .formatted(key);
  }

  private static String sumOver(String window) {
    return "INSERT INTO Out SELECT SUM(price) FROM S " + window + ";";
  }
}
