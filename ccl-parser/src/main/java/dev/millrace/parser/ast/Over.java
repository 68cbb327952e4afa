package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The OVER clause of a call.
 *
 * @param rows whether it says ROWS rather than RANGE
 * @param preceding null if it covers all rows so far
 */
public record Over(
    List<Term> partitionBy,
    @Nullable Term orderBy,
    boolean rows,
    @Nullable Term preceding,
    @Nullable Term slide,
    Span span) {

  /** The terms in it. */
  public List<Term> terms() {
    return Stream.concat(
            partitionBy.stream(), Stream.of(orderBy, preceding, slide).flatMap(Stream::ofNullable))
        .toList();
  }
}
