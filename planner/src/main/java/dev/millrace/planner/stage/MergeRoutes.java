package dev.millrace.planner.stage;

import dev.millrace.model.plan.Channel.Reader;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Route;
import dev.millrace.model.plan.Stage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lets readers in one stage share a route wherever nothing can reach that stage between them. */
final class MergeRoutes {
  private record Run(Route first, List<Integer> readers) {
    boolean takes(Route route) {
      return first.broadcast() == route.broadcast() && first.key().equals(route.key());
    }

    Route route() {
      return new Route(
          first.channel(),
          readers,
          first.to(),
          first.broadcast(),
          first.key(),
          first.columns(),
          null);
    }
  }

  private MergeRoutes() {}

  static Plan apply(Plan plan, Flow flow) {
    Reach reach = new Reach(plan, flow);
    return Routes.withStages(
        plan, stage -> Routes.with(stage, stage.feed(), merge(stage, flow, reach)));
  }

  private static List<Route> merge(Stage stage, Flow flow, Reach reach) {
    Map<String, Map<Integer, Route>> byChannel = new LinkedHashMap<>();
    for (Route route : stage.routes()) {
      byChannel
          .computeIfAbsent(route.channel(), unused -> new HashMap<>())
          .put(route.readers().get(0), route);
    }
    List<Route> merged = new ArrayList<>();
    byChannel.forEach(
        (channel, routes) ->
            runs(flow.readers(channel), routes, reach).forEach(run -> merged.add(run.route())));
    return merged;
  }

  private static List<Run> runs(List<Reader> readers, Map<Integer, Route> routes, Reach reach) {
    List<Run> runs = new ArrayList<>();
    Map<Integer, Run> openByStage = new HashMap<>();
    for (int index = 0; index < readers.size(); index++) {
      BitSet interrupted = reach.of(readers.get(index));
      Route route = routes.get(index);
      if (route != null) {
        int to = reach.indexOf(route.to());
        Run run = openByStage.get(to);
        if (run == null || !run.takes(route)) {
          run = new Run(route, new ArrayList<>());
          runs.add(run);
          openByStage.put(to, run);
        }
        run.readers().add(index);
        interrupted.clear(to);
      }
      interrupted.stream().forEach(openByStage::remove);
    }
    return runs;
  }
}
