package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One KEEP.
 *
 * @param amount the count or interval; none stands for a count of 1
 * @param terms what follows BY or UNTIL
 */
public record Keep(
    Policy policy,
    boolean every,
    @Nullable Term amount,
    @Nullable Term offset,
    boolean distinct,
    List<Term> terms,
    List<Term> per,
    boolean ungrouped,
    Span span) {
  /** What is kept. */
  public enum Policy {
    ALL,
    ROWS,
    BUCKETS,
    LARGEST,
    SMALLEST,
    INTERVAL,
    FOR,
    UNTIL
  }
}
