package dev.millrace.planner.stage;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Channel.Reader;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Route;
import dev.millrace.model.plan.Stage;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/** Holds a plan to the shape that the runtime relies on. A failure is a fault of the planner. */
final class CheckPlan {
  private static final Pattern TOPIC_SAFE = Pattern.compile("[a-z0-9-]{1,80}");

  private final Flow flow;
  private final int revision;
  private final Map<String, Stage> later = new LinkedHashMap<>();
  private final Map<String, Set<String>> members = new HashMap<>();
  private final Map<String, Integer> copies = new HashMap<>();
  private final Map<String, List<Type>> keyForms = new HashMap<>();
  private final Set<String> receivers = new HashSet<>();

  private CheckPlan(Plan plan, Flow flow) {
    this.flow = flow;
    revision = plan.revision();
    for (Stage stage : plan.stages()) {
      require(TOPIC_SAFE.matcher(stage.id()).matches(), stage.id(), "cannot name a topic");
      require(later.put(stage.id(), stage) == null, stage.id(), "names two stages");
      members.put(stage.id(), new HashSet<>(stage.operators()));
      stage.operators().forEach(id -> copies.merge(id, 1, Integer::sum));
    }
  }

  static Plan apply(Plan plan, Flow flow) {
    CheckPlan check = new CheckPlan(plan, flow);
    check.operators();
    for (int index = 0; index < plan.stages().size(); index++) {
      check.stage(plan.stages().get(index), index);
    }
    return plan;
  }

  private void operators() {
    for (Operator operator : flow.program().operators()) {
      int count = copies.getOrDefault(operator.id(), 0);
      require(
          count == 1 || (count > 1 && Unit.isStateless(operator)),
          operator.id(),
          "is not in exactly one stage");
    }
  }

  private void stage(Stage stage, int index) {
    later.remove(stage.id());
    List<Input> inputs = flow.program().inputs();
    Stage.Feed feed = stage.feed();
    Set<String> published = new HashSet<>();
    if (index < inputs.size()) {
      boolean fed = feed != null && feed.input().equals(inputs.get(index).name());
      require(fed && !receivers.contains(stage.id()), stage.id(), "must read only its input");
      published.addAll(flow.entries(inputs.get(index)));
    } else {
      require(feed == null && receivers.contains(stage.id()), stage.id(), "must read an exchange");
    }
    stage.operators().forEach(id -> published.addAll(flow.operator(id).destinations()));
    Set<Reader> routed = new HashSet<>();
    for (Route route : stage.routes()) {
      // The first stage also carries the clock to state that nothing feeds any more.
      require(
          index == 0 || published.contains(route.channel()),
          stage.id(),
          "routes what it does not publish");
      route(route, stage);
      flow.readers(route)
          .forEach(reader -> require(routed.add(reader), reader.operator(), "has two routes"));
    }
    for (String channel : published) {
      for (Reader reader : flow.readers(channel)) {
        boolean reached = routed.contains(reader) != holds(stage, reader);
        require(
            reached || (revision > 1 && channel.equals(Channel.START)),
            reader.operator(),
            "is cut off");
      }
    }
  }

  private void route(Route route, Stage from) {
    require(later.containsKey(route.to()), from.id(), "sends to a stage that is not after it");
    Stage to = Objects.requireNonNull(later.get(route.to()));
    receivers.add(to.id());
    for (Reader reader : flow.readers(route)) {
      require(holds(to, reader), reader.operator(), "is not where its route goes");
      require(
          !route.broadcast() || !flow.port(reader).triggers(),
          reader.operator(),
          "would be triggered in every task");
    }
    if (!route.broadcast()) {
      List<Type> forms = Provenance.forms(route.key());
      require(forms.isEmpty() == (to.tasks() == 1), to.id(), "has a key that misfits its tasks");
      require(
          keyForms.computeIfAbsent(to.id(), unused -> forms).equals(forms),
          to.id(),
          "is sent keys of different types");
      require(route.key().stream().allMatch(Expressions::isPure), to.id(), "has an impure key");
    }
  }

  private boolean holds(Stage stage, Reader reader) {
    return members.getOrDefault(stage.id(), Set.of()).contains(reader.operator());
  }

  private static void require(boolean holds, String subject, String problem) {
    if (!holds) {
      throw new IllegalStateException("the plan is wrong: " + subject + " " + problem);
    }
  }
}
