package dev.millrace.model.query;

import dev.millrace.model.expression.Expression;
import java.util.List;

/**
 * One step of a search: look {@code source} up in its index on {@code key}. With no key the step
 * scans. The steps of one search are taken in the order in which the plan lists them.
 *
 * @param key reads the row of {@code source} as source 0
 * @param value what the key must equal, over the sources found so far
 */
public record Probe(Search search, int source, List<Expression> key, List<Expression> value) {
  public Probe {
    key = List.copyOf(key);
    value = List.copyOf(value);
  }

  /** The source whose row the search starts from. */
  public int trigger() {
    return search.start();
  }
}
