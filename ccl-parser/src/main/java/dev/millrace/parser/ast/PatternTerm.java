package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A term of a pattern as it is written, in either form.
 *
 * @param alias of an ALIAS
 * @param interval of a WITHIN
 */
public record PatternTerm(
    Kind kind,
    @Nullable Name alias,
    @Nullable Term interval,
    List<PatternTerm> operands,
    Span span) {
  /** What the term is. NOT and WITHIN have one operand, and those after them two or more. */
  public enum Kind {
    ALIAS,
    NOT,
    WITHIN,
    SEQUENCE,
    ALL,
    ANY
  }

  /** Its aliases, in the order in which they are written. */
  public Stream<Name> aliases() {
    return alias != null ? Stream.of(alias) : operands.stream().flatMap(PatternTerm::aliases);
  }
}
