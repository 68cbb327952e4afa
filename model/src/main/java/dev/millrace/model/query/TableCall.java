package dev.millrace.model.query;

import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import java.util.List;

/**
 * {@code TABLE(function(parameters))} in a continuous query. The parameters may read any source
 * before it.
 *
 * @param version changes with the function's body, and so gives the operator another id
 */
public record TableCall(String function, List<Expression> parameters, Schema schema, String version)
    implements Asked {
  /** The channel of every such source. No row comes on it. */
  public static final String CHANNEL = "$function";
}
