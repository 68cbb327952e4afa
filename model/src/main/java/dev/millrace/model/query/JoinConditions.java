package dev.millrace.model.query;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that decides which rows a join has.
 *
 * @param lookups say which source a LOOKUP slot in a condition depends on
 */
public record JoinConditions(List<Link> links, @Nullable Expression where, List<Lookup> lookups) {
  public static JoinConditions of(Operator.Join join) {
    return new JoinConditions(join.links(), join.where(), join.lookups());
  }

  public int sourceCount() {
    return links.size() + 1;
  }

  /** How a source other than the first is joined. */
  public Link link(int source) {
    return links.get(source - 1);
  }
}
