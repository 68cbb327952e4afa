package dev.millrace.server.http;

import io.javalin.router.Endpoint;
import io.javalin.router.InternalRouter;
import io.javalin.security.Roles;
import java.util.List;

/** A route that the server has, and what it asks of its caller. */
public record Route(String method, String path, Need need) {
  /** All the routes of a router. Throws IllegalStateException if one declares no {@link Need}. */
  static List<Route> all(InternalRouter router) {
    if (!router.allWsHandlers().isEmpty()) {
      throw new IllegalStateException("the gate does not guard WebSocket routes");
    }
    return router.allHttpHandlers().stream()
        .map(parsed -> parsed.endpoint)
        .filter(endpoint -> endpoint.method.isHttpMethod())
        .map(Route::of)
        .toList();
  }

  private static Route of(Endpoint endpoint) {
    Roles roles = endpoint.metadata(Roles.class);
    if (roles != null
        && roles.getRoles().size() == 1
        && roles.getRoles().iterator().next() instanceof Need need) {
      return new Route(endpoint.method.name(), endpoint.path, need);
    }
    throw new IllegalStateException(
        "the route %s %s must declare one Need".formatted(endpoint.method.name(), endpoint.path));
  }
}
