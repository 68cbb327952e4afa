package dev.millrace.benchmarks.patterns;

/**
 * A statement with a given number of partial matches open. In its text, {@code #} stands for that
 * number. One row of A and one of B come each millisecond.
 */
public enum Waiting {
  /** Each A waits under a key of its own, and each B matches one of them. */
  OWN_KEYS("A.n FROM A, B MATCHING [# MILLISECONDS: A, B] ON A.id = B.id"),

  /** The same keys; a B cancels its A, and the other As are published by their deadlines. */
  ABSENCE("A.n FROM A, B MATCHING [# MILLISECONDS: A, !B] ON A.id = B.id"),

  /** The As wait under a thousand keys, and each B takes the oldest of its key. */
  SHARED_KEYS("A.n FROM A, B MATCHING ONCE [# HOURS: A, B] ON A.shared = B.shared"),

  /** All As wait in one line, and each B takes the oldest. */
  NO_KEY("A.n FROM A, B MATCHING ONCE [# HOURS: A, B]");

  private final String text;

  Waiting(String text) {
    this.text = text;
  }

  /**
   * The Bs cancel rows at random, which leaves open a share of 1 - 1/e of those in the interval.
   */
  String statement(int open) {
    return "INSERT INTO Out SELECT " + text.replace("#", Long.toString(span(open))) + ";";
  }

  /** How many of the latest As a B may name. */
  long span(int open) {
    return this == ABSENCE ? Math.round(open / (1 - Math.exp(-1))) : open;
  }
}
