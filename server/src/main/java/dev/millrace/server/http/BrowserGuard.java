package dev.millrace.server.http;

import dev.millrace.server.problem.Problem;
import io.javalin.http.Context;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Stops a web page from driving a node through its visitor's browser. A page of another origin
 * gives itself away by {@code Origin} or {@code Sec-Fetch-Site}. A page that points its own host
 * name at the node has the same origin, so only {@code Host} gives it away.
 */
final class BrowserGuard {
  /** What no page's own name can be. */
  private static final Pattern ADDRESS = Pattern.compile("localhost|[0-9.]+|\\[[0-9a-f:.]+]");

  private final List<String> allowedHosts;

  BrowserGuard(List<String> allowedHosts) {
    this.allowedHosts = List.copyOf(allowedHosts);
  }

  void check(Context context) {
    String authority = context.header("Host");
    if (authority != null) {
      String host = authority.toLowerCase(Locale.ROOT).replaceFirst(":\\d*$", "");
      if (!ADDRESS.matcher(host).matches()
          && !allowedHosts.contains(host)
          && !allowedHosts.contains("*")) {
        throw forbidden(
            "this node does not answer to the name '%s'; add it to the setting allowed-hosts"
                .formatted(host));
      }
    }
    String origin = context.header("Origin");
    String site = context.header("Sec-Fetch-Site");
    boolean foreignOrigin =
        origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(authority);
    if (foreignOrigin || "cross-site".equals(site) || "same-site".equals(site)) {
      throw forbidden("a web page of another origin may not use this node");
    }
  }

  private static Problem forbidden(String message) {
    return new Problem(Problem.Kind.FORBIDDEN, message);
  }
}
