package dev.millrace.server.http;

import dev.millrace.server.access.Action;
import io.javalin.security.RouteRole;
import org.jspecify.annotations.Nullable;

/**
 * What a route asks of its caller. Each route declares one, or the node does not start.
 *
 * <p>An action is required on the stream {@code {stream}} of the project {@code {name}}, or on the
 * project if the path has no stream, or on {@code *} if it has neither.
 */
public enum Need implements RouteRole {
  /** Nothing: for health checks and static files only. */
  NONE(null),
  /**
   * That a rule allows the caller something, in the project if the path names one. The handler
   * shows only what the caller may see.
   */
  ANY(null),
  /** That the caller is a node of this cluster. */
  NODE(null),
  DEPLOY(Action.DEPLOY),
  MANAGE(Action.MANAGE),
  STATUS(Action.STATUS),
  PRODUCE(Action.PRODUCE),
  CONSUME(Action.CONSUME),
  /** On any window of the project. The handler checks those that the query reads. */
  QUERY(Action.QUERY);

  private final @Nullable Action action;

  Need(@Nullable Action action) {
    this.action = action;
  }

  public @Nullable Action action() {
    return action;
  }
}
