package dev.millrace.model.plan;

import dev.millrace.model.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows of a channel that cross an exchange.
 *
 * <p>A row is sent once for all the route's readers, and handed to them one after another. So no
 * reader between the first and the last of them may lead to the same stage by any other way.
 *
 * @param readers ascending indexes into the channel's readers, all in the stage {@code to}
 * @param broadcast to every task; only for ports that do not trigger
 * @param key pure, over the row as source 0; its hash picks the task, and with none it is task 0
 * @param columns those that the readers use; the others arrive as NULL
 * @param filter pure, over the row as source 0; the readers ignore a row that does not satisfy it,
 *     so that row need not be sent, unless an expression failed, which the readers report
 */
public record Route(
    String channel,
    List<Integer> readers,
    String to,
    boolean broadcast,
    List<Expression> key,
    List<Integer> columns,
    @Nullable Expression filter) {
  public Route {
    readers = List.copyOf(readers);
    key = List.copyOf(key);
    columns = List.copyOf(columns);
    if (readers.isEmpty() || (broadcast && !key.isEmpty())) {
      throw new IllegalArgumentException("a route has readers, and no key if it is broadcast");
    }
  }
}
