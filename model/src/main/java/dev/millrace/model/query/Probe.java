package dev.millrace.model.query;

import dev.millrace.model.expression.Expression;
import java.util.List;

/**
 * One step of finding the partners of a row of source {@code trigger}: look {@code source} up in
 * its index on {@code key}. With no key the step scans.
 *
 * @param key reads the row of {@code source} as source 0
 * @param value what the key must equal, over the sources found so far
 */
public record Probe(int trigger, int source, List<Expression> key, List<Expression> value) {}
