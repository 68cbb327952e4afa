package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ORDER BY and LIMIT. The span is that of the first keyword. */
public record Ordering(
    List<Key> keys, @Nullable Term limit, @Nullable Term offset, List<Term> per, Span span) {
  /** An entry of ORDER BY. NULL is lowest unless NULLS FIRST or NULLS LAST says otherwise. */
  public record Key(Term value, boolean descending, boolean nullHighest) {}
}
