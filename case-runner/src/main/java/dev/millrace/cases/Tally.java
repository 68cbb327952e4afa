package dev.millrace.cases;

/** How many cases passed and failed. A file that cannot be read counts as one failure. */
public record Tally(int passed, int failed) {
  @Override
  public String toString() {
    return passed + " passed, " + failed + " failed";
  }
}
