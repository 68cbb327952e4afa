package dev.millrace.model.query;

import dev.millrace.model.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The conditions by which a join's rows are searched for.
 *
 * @param lookups say which source a LOOKUP slot in a condition depends on
 */
public record JoinConditions(List<Link> links, @Nullable Expression where, List<Lookup> lookups) {
  public int sourceCount() {
    return links.size() + 1;
  }

  /** How a source other than the first is joined. */
  public Link link(int source) {
    return links.get(source - 1);
  }
}
