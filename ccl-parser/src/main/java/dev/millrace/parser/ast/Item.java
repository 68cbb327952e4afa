package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a select list.
 *
 * @param value null for a star
 * @param name the alias of a value, or the source of {@code source.*}
 * @param except the columns that a star leaves out
 * @param sets whether this is an assignment in the SET of the star before it
 */
public record Item(
    @Nullable Term value, @Nullable Name name, List<Name> except, boolean sets, Span span) {
  public Item(@Nullable Term value, @Nullable Name name, Span span) {
    this(value, name, List.of(), false, span);
  }
}
