package dev.millrace.model.pattern;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.BitSet;
import java.util.List;

/** Sets of the aliases of a pattern, as the bits of a number. */
public final class Aliases {
  private Aliases() {}

  public static long only(int alias) {
    return 1L << alias;
  }

  public static boolean has(long aliases, int alias) {
    return (aliases & only(alias)) != 0;
  }

  /** In FROM order. */
  public static int[] list(long aliases) {
    return BitSet.valueOf(new long[] {aliases}).stream().toArray();
  }

  /** Those whose rows the expression reads. */
  public static long readBy(Expression expression) {
    long[] words = Expressions.sources(expression).toLongArray();
    return words.length == 0 ? 0 : words[0];
  }

  public static long readBy(List<Expression> expressions) {
    return expressions.stream().mapToLong(Aliases::readBy).reduce(0, (some, more) -> some | more);
  }
}
