package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a SELECT matches the rows of its sources. */
public sealed interface Matching {
  Span span();

  /**
   * A MATCHING clause, or a PATTERN statement.
   *
   * @param interval null only in a PATTERN statement
   * @param once null without ONCE; empty if it lists no alias
   * @param prefix whether it is a PATTERN statement
   */
  record Pattern(
      PatternTerm term,
      @Nullable Term interval,
      @Nullable List<Name> once,
      @Nullable Term on,
      boolean prefix,
      Span span)
      implements Matching {}

  /** {@code AS (X, *Y, Z) PARTITION BY ... WITHIN ...}. */
  record Sequence(
      List<Variable> variables, List<Term> partitionBy, @Nullable Term within, Span span)
      implements Matching {}

  /** A variable of a sequence. */
  record Variable(Name name, boolean star) {}
}
