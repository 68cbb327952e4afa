package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a select list.
 *
 * @param value null for a star
 * @param name the alias of a value, or the source of {@code source.*}
 */
public record Item(@Nullable Term value, @Nullable Name name, Span span) {}
