package dev.millrace.model.pattern;

import dev.millrace.model.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of an alias are stored.
 *
 * @param indexes the key of each, over the row as source 0
 * @param uses a row stays for as long as one of these can still come about
 * @param cancels set for a negated alias whose rows remove those that they count against
 */
public record Keeping(List<List<Expression>> indexes, List<Use> uses, @Nullable Cancel cancels) {
  /** A place in some branch, which a row can fill for so long if all the earlier rows are there. */
  public record Use(long lifetime, List<Earlier> earlier) {}

  /**
   * Rows of which one must come before this alias's.
   *
   * @param span it is less than this much older
   * @param lifetime the match is decided no more than this long after it
   */
  public record Earlier(Finding.Reach rows, long span, long lifetime) {}

  /** The rows that can match no more once a negated row satisfies the condition with them. */
  public record Cancel(Finding.Reach rows, @Nullable Expression condition) {}

  /** The longest that a row stays; 0 if none is stored. */
  public long lifetime() {
    return uses.stream().mapToLong(Use::lifetime).max().orElse(0);
  }
}
