package dev.millrace.parser;

/**
 * How large a program may be. A message that refuses one names the limit by its setting.
 *
 * @param programBytes all its files together, in UTF-8 ({@code program-bytes})
 * @param statements in all its files ({@code statements})
 * @param nesting of parentheses, subqueries, CASE and IF ({@code nesting})
 */
public record TextLimits(int programBytes, int statements, int nesting) {
  public static final TextLimits DEFAULT = new TextLimits(4 << 20, 5_000, 200);

  /** The levels of an expression's tree, where each operator of {@code a + b + c} is one. */
  public int height() {
    return 2 * nesting;
  }
}
