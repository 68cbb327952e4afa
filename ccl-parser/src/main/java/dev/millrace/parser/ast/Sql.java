package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import java.util.List;

/**
 * The SQL between {@code [[} and {@code ]]}, and the service that it is for.
 *
 * @param text with a JDBC mark in place of each {@code ?name}
 * @param marks what those stood for, in order: references and parameters
 */
public record Sql(Name service, String text, List<Term> marks, Span span) {}
