package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An OUTPUT clause.
 *
 * @param terms the count or interval, or the times of AT
 * @param rows whether it counts rows
 */
public record Output(
    Rule rule,
    boolean all,
    List<Term> terms,
    boolean rows,
    @Nullable Term offset,
    List<Term> per,
    boolean ungrouped,
    Span span) {
  /** The words after OUTPUT. */
  public enum Rule {
    EVERY,
    AT,
    AT_STARTUP,
    AFTER,
    FIRST_WITHIN,
    ON_ARRIVAL,
    ON_CHANGE
  }
}
