package dev.millrace.server.http;

import dev.millrace.model.plan.Program;
import dev.millrace.server.access.Access;
import dev.millrace.server.access.Action;
import dev.millrace.server.access.AuditLog;
import dev.millrace.server.access.DeployAccess;
import dev.millrace.server.access.Permissions;
import dev.millrace.server.access.Resource;
import dev.millrace.server.access.TopicAccess;
import dev.millrace.server.catalog.Catalog;
import dev.millrace.server.peers.Peers;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.project.HostedProject;
import dev.millrace.server.project.Supervisor;
import dev.millrace.server.status.Overview;
import io.javalin.http.Context;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.jspecify.annotations.Nullable;

/** Stands before every route: finds out who calls, applies the route's need, and keeps the log. */
final class Gate {
  private static final String PERMISSIONS = "millrace.permissions";
  private static final String ADMITTED = "millrace.admitted";
  private static final Duration CHECK_AGAIN = Duration.ofSeconds(1);

  private final Access access;
  private final @Nullable AuditLog audit;
  private final BrowserGuard browsers;
  private final Peers peers;
  private final Catalog catalog;
  private final Supervisor supervisor;

  Gate(Access access, @Nullable AuditLog audit, BrowserGuard browsers, HttpApi.Parts parts) {
    this.access = access;
    this.audit = audit;
    this.browsers = browsers;
    peers = parts.peers();
    catalog = parts.catalog();
    supervisor = parts.supervisor();
  }

  /** What the caller of an admitted request may do. */
  static Permissions permissions(Context context) {
    return Objects.requireNonNull(context.attribute(PERMISSIONS));
  }

  /** Throws a Problem unless the request may reach its handler. */
  void admit(Context context) {
    Need need = need(context);
    if (need == Need.NODE) {
      peers.authenticate(context.pathParam("subject"), context.header("Authorization"));
    } else if (need != Need.NONE) {
      browsers.check(context);
      authorize(context);
      boolean audited = need.action() != null && need != Need.STATUS;
      if (audited && !record(context, "allowed", null, null)) {
        throw new Problem(
            Problem.Kind.UNAVAILABLE, "the node cannot write its audit log; its own log says why");
      }
      context.attribute(ADMITTED, need);
      refuseMissingProject(context, need);
    }
  }

  /**
   * Requires an action on a topic, and gives a check for a request that lasts. The check is true,
   * or throws a Problem once the caller's credentials or rights have been withdrawn.
   */
  BooleanSupplier lasting(Context context, Action action, String topic) {
    List<Program> programs = programs();
    new TopicAccess(permissions(context), programs).require(action, topic);
    AtomicLong checkedAt = new AtomicLong(System.nanoTime());
    return () -> {
      if (System.nanoTime() - checkedAt.get() > CHECK_AGAIN.toNanos()) {
        checkedAt.set(System.nanoTime());
        authorize(context);
        new TopicAccess(permissions(context), programs).require(action, topic);
      }
      return true;
    };
  }

  private void authorize(Context context) {
    Permissions permissions = access.admit(context.header("Authorization"), address(context));
    context.attribute(PERMISSIONS, permissions);
    Action action = need(context).action();
    Map<String, String> path = context.pathParamMap();
    String project = path.get("name");
    String stream = path.get("stream");
    if (action == null && project == null) {
      permissions.requireSomewhere(Action.values());
    } else if (action == null) {
      permissions.requireWithin(Resource.project(Objects.requireNonNull(project)), Action.values());
    } else if (project == null) {
      permissions.require(action, Resource.CLUSTER);
    } else if (stream != null) {
      permissions.require(action, Resource.part(project, stream));
    } else if (action == Action.QUERY) {
      permissions.requireWithin(Resource.project(project), action);
    } else {
      permissions.require(action, Resource.project(project));
    }
  }

  /** The caller's rights to topics, given the projects that are deployed now. */
  TopicAccess topics(Context context) {
    return new TopicAccess(permissions(context), programs());
  }

  /** Throws a Problem for a program that does what the caller may not. */
  Consumer<Program> vet(Context context) {
    return new DeployAccess(permissions(context), topics(context))::require;
  }

  private List<Program> programs() {
    List<Program> programs = new ArrayList<>();
    if (access.hasRules()) {
      for (HostedProject project : supervisor.projects()) {
        programs.add(Overview.planOf(project).program());
      }
    }
    return programs;
  }

  /** Notes a failure that is about to be answered. */
  void failed(Context context, ProblemView problem) {
    if (problem.status() == Problem.Kind.UNAUTHORIZED.status()) {
      // Not Basic, on which a browser would ask for a password and then send it of its own accord.
      context.header("WWW-Authenticate", "Bearer realm=\"millrace\"");
    }
    if (problem.status() == Problem.Kind.UNAUTHORIZED.status()
        || problem.status() == Problem.Kind.FORBIDDEN.status()) {
      context.attribute(ADMITTED, null);
      record(context, "refused", problem.status(), problem.detail());
    }
  }

  /** Notes how a change to a project ended. */
  void finished(Context context) {
    Need need = context.attribute(ADMITTED);
    if (need == Need.DEPLOY || need == Need.MANAGE) {
      record(context, "finished", context.statusCode(), null);
    }
  }

  /** The usual answer would list projects that the caller may not see. */
  private void refuseMissingProject(Context context, Need need) {
    String name = context.pathParamMap().get("name");
    if (name == null || need == Need.DEPLOY || !access.hasRules()) {
      return;
    }
    if (!catalog.projects().containsKey(name)) {
      catalog.catchUp();
      if (!catalog.projects().containsKey(name)) {
        throw new Problem(
            Problem.Kind.MISSING, "there is no project '" + name + "'; see `millrace list`");
      }
    }
  }

  private boolean record(
      Context context, String event, @Nullable Integer status, @Nullable String detail) {
    if (audit == null) {
      return true;
    }
    Permissions permissions = context.attribute(PERMISSIONS);
    var user = permissions == null ? null : permissions.caller().user();
    Action action = need(context).action();
    return audit.write(
        new AuditLog.Line(
            Instant.now().toString(),
            event,
            user == null ? null : user.name(),
            address(context).getHostAddress(),
            context.req().getMethod() + " " + context.path(),
            action == null ? null : action.word(),
            status,
            detail));
  }

  /** Javalin answers HEAD for any GET route by itself, with no roles and without the handler. */
  private static Need need(Context context) {
    return context.routeRoles().stream().findFirst().map(Need.class::cast).orElse(Need.ANY);
  }

  /** The other end of the connection. No header is believed. */
  private static InetAddress address(Context context) {
    var connection =
        ServletContextRequest.getServletContextRequest(context.req()).getConnectionMetaData();
    return ((InetSocketAddress) connection.getRemoteSocketAddress()).getAddress();
  }
}
