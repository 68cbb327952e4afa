package dev.millrace.planner.stage;

import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Port;
import dev.millrace.model.plan.Route;
import dev.millrace.model.plan.Stage;
import dev.millrace.model.window.Window;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Readers of equal windows that shared a route may share one stored window. If a redeploy parts
 * their routes, each must still bring all the rows and columns that any of them needs.
 */
final class AlignTwins {
  private record Kin(String channel, String stage, Window window) {}

  private AlignTwins() {}

  static Plan apply(Plan plan, Flow flow, Set<String> kept) {
    return Routes.withStages(
        plan, stage -> Routes.with(stage, stage.feed(), align(stage, flow, kept)));
  }

  private static List<Route> align(Stage stage, Flow flow, Set<String> kept) {
    Map<Kin, Set<Route>> routes = new HashMap<>();
    for (Route route : stage.routes()) {
      for (Channel.Reader reader : flow.readers(route)) {
        Port port = flow.port(reader);
        if (kept.contains(reader.operator())
            && (port.role() == Port.Role.ROWS || port.role() == Port.Role.EDIT)) {
          Window window = flow.operator(reader.operator()).sources().get(port.source()).window();
          if (window != null) {
            routes
                .computeIfAbsent(
                    new Kin(route.channel(), route.to(), window), kin -> new HashSet<>())
                .add(route);
          }
        }
      }
    }
    Set<Route> parted = new HashSet<>();
    routes.values().stream().filter(some -> some.size() > 1).forEach(parted::addAll);
    return stage.routes().stream()
        .map(route -> parted.contains(route) ? whole(route, flow) : route)
        .toList();
  }

  private static Route whole(Route route, Flow flow) {
    return new Route(
        route.channel(),
        route.readers(),
        route.to(),
        route.broadcast(),
        route.key(),
        flow.allColumns(route.channel()),
        null);
  }
}
