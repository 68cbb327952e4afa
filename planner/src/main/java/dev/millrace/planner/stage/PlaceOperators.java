package dev.millrace.planner.stage;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Channel.Reader;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Route;
import dev.millrace.model.plan.Stage;
import dev.millrace.planner.explain.ExpressionText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts each unit, upstream first, in the stage of its producer if that keeps its meaning, and else
 * behind an exchange. Every reader gets a route of its own, with all columns.
 */
final class PlaceOperators {
  /** How rows from other stages reach a port. With no key they go to every task. */
  private record Entrance(Site site, List<Expression> key) {}

  private final Flow flow;
  private final Layout layout;
  private final Sites sites;
  private final ChooseKey chooseKey;
  private final Publishers publishers = new Publishers();
  private final Map<Reader, Entrance> entrances = new HashMap<>();

  private PlaceOperators(Flow flow, Layout layout, List<Unit> units) {
    this.flow = flow;
    this.layout = layout;
    sites = new Sites(layout);
    chooseKey = new ChooseKey(flow, units);
  }

  static Plan apply(Flow flow, Layout layout) {
    List<Unit> units = flow.groups().stream().map(group -> Unit.of(group, flow)).toList();
    PlaceOperators placing = new PlaceOperators(flow, layout, units);
    flow.program().inputs().forEach(placing::addInput);
    units.forEach(placing::place);
    List<Stage> stages = placing.sites.inOrder().stream().map(placing::stage).toList();
    return new Plan(
        RecordTaskKeys.apply(flow.program(), placing::taskKey), stages, layout.partitions());
  }

  /** The values by whose hash the rows of an operator's first port are spread, if there are any. */
  private List<Expression> taskKey(Operator operator) {
    Reader inlet = new Reader(operator.id(), 0);
    Entrance entrance = entrances.get(inlet);
    if (entrance == null || entrance.site().input != null) {
      return List.of();
    }
    if (!entrance.key().isEmpty()) {
      return entrance.key();
    }
    List<Expression> key = new ArrayList<>();
    for (int part = 0; part < entrance.site().key.size(); part++) {
      carried(inlet, entrance.site(), part).stream().findFirst().ifPresent(key::add);
    }
    return key.size() == entrance.site().key.size() ? key : List.of();
  }

  private void addInput(Input input) {
    Site site = sites.ofInput(input);
    for (String channel : flow.entries(input)) {
      publishers.add(
          channel,
          site,
          part ->
              channel.equals(input.channel())
                  ? Set.of(Provenance.field(input.schema(), input.partitionedBy().get(part)))
                  : Set.of());
    }
  }

  private void place(Unit unit) {
    Set<Site> senders = new LinkedHashSet<>();
    unit.inlets().forEach(inlet -> senders.addAll(sendersTo(inlet)));
    if (senders.isEmpty()) {
      // Nothing feeds it, so it will never have a row, wherever it is.
      add(unit, sites.firstInput(), List.of());
      return;
    }
    if (unit.kind() == Unit.Kind.STATELESS) {
      senders.forEach(site -> followRows(unit, site));
      return;
    }
    Site deepest = senders.stream().max(Comparator.comparingInt(site -> site.depth)).orElseThrow();
    boolean takesTheRest =
        senders.size() == 1
            || (deepest.input == null
                && senders.stream().filter(site -> site.depth == deepest.depth).count() == 1);
    if (!takesTheRest || !fuse(unit, deepest, senders.size() == 1)) {
      exchange(unit, deepest.depth + 1);
    }
  }

  private boolean fuse(Unit unit, Site site, boolean soleSender) {
    boolean followsRows =
        unit.kind() == Unit.Kind.FREE && sendersTo(unit.leading()).equals(Set.of(site));
    if (site.tasks == 1) {
      boolean keyedWork =
          unit.kind() == Unit.Kind.KEYED && !(unit.operators().get(0) instanceof Operator.Sink);
      boolean stays =
          !isDivided(unit) || followsRows || (soleSender && (site.input == null || !keyedWork));
      if (stays) {
        enter(unit, site, List.of());
      }
      return stays;
    }
    List<Reader> local =
        unit.inlets().stream().filter(inlet -> sendersTo(inlet).contains(site)).toList();
    if (followsRows && local.size() == 1) {
      unit.inlets().forEach(inlet -> entrances.put(inlet, new Entrance(site, List.of())));
      followRows(unit, site);
      return true;
    }
    List<Split> key = new ArrayList<>();
    for (int part = 0; part < site.key.size(); part++) {
      Split split = matching(unit, site, part, local);
      if (split == null) {
        return false;
      }
      key.add(split);
    }
    long keyed = unit.inlets().stream().filter(inlet -> !keyOf(inlet, key).isEmpty()).count();
    if (keyed < unit.keyedInlets()) {
      return false;
    }
    enter(unit, site, key);
    return true;
  }

  /** The split that agrees, on all the ports that a stage feeds, with one part of its key. */
  private @Nullable Split matching(Unit unit, Site site, int part, List<Reader> local) {
    for (Expression value : carried(local.get(0), site, part)) {
      Split split = unit.splits().by(local.get(0), value);
      if (split != null
          && local.stream()
              .allMatch(
                  inlet ->
                      carried(inlet, site, part).stream()
                          .anyMatch(each -> each.equals(split.keys().get(inlet))))) {
        return split;
      }
    }
    return null;
  }

  private void exchange(Unit unit, int depth) {
    List<Split> key = new ArrayList<>(isDivided(unit) ? chooseKey.of(unit) : List.of());
    key.sort(Comparator.comparing(part -> nameOf(part, unit), String.CASE_INSENSITIVE_ORDER));
    List<String> names = key.stream().map(part -> nameOf(part, unit)).toList();
    enter(unit, sites.ofKey(names, Provenance.forms(keyOf(unit.leading(), key)), depth), key);
  }

  private boolean isDivided(Unit unit) {
    return layout.partitions() > 1 && unit.kind() != Unit.Kind.ONE_TASK;
  }

  private String nameOf(Split part, Unit unit) {
    return ExpressionText.of(
        Objects.requireNonNull(part.keys().get(unit.leading())),
        flow.channel(flow.port(unit.leading()).channel()).schema());
  }

  private void enter(Unit unit, Site site, List<Split> key) {
    unit.inlets().forEach(inlet -> entrances.put(inlet, new Entrance(site, keyOf(inlet, key))));
    add(unit, site, key);
    if (unit.kind() == Unit.Kind.ONE_TASK) {
      site.confined.add(unit);
    }
  }

  /** Nothing, if the port is broadcast in any part of the key. */
  private static List<Expression> keyOf(Reader inlet, List<Split> key) {
    return key.stream().allMatch(part -> part.keys().containsKey(inlet))
        ? key.stream().map(part -> Objects.requireNonNull(part.keys().get(inlet))).toList()
        : List.of();
  }

  private void add(Unit unit, Site site, List<Split> key) {
    unit.operators().forEach(operator -> site.operators.add(operator.id()));
    for (String channel : unit.destinations()) {
      publishers.add(
          channel, site, part -> key.isEmpty() ? Set.of() : key.get(part).carriedInto(channel));
    }
  }

  /** Adds a unit that takes its rows as they are split, and passes on what it can of that key. */
  private void followRows(Unit unit, Site site) {
    unit.operators().forEach(operator -> site.operators.add(operator.id()));
    for (String channel : unit.destinations()) {
      publishers.add(
          channel,
          site,
          part -> {
            Set<Expression> values = new LinkedHashSet<>();
            for (Expression value : carried(unit.leading(), site, part)) {
              Split split = Objects.requireNonNull(unit.splits().by(unit.leading(), value));
              values.addAll(split.carriedInto(channel));
            }
            return values;
          });
    }
  }

  private Set<Site> sendersTo(Reader inlet) {
    return publishers.of(flow.port(inlet).channel());
  }

  private Set<Expression> carried(Reader inlet, Site site, int part) {
    return publishers.carried(flow.port(inlet).channel(), site, part);
  }

  private Stage stage(Site site) {
    List<Route> routes = new ArrayList<>();
    for (String channel : publishers.channelsOf(site)) {
      List<Reader> readers = flow.readers(channel);
      List<Integer> columns = flow.allColumns(channel);
      for (int index = 0; index < readers.size(); index++) {
        Entrance entrance = entrances.get(readers.get(index));
        if (entrance != null && !entrance.site().equals(site)) {
          Site to = entrance.site();
          boolean broadcast = entrance.key().isEmpty() && to.tasks > 1;
          routes.add(
              new Route(channel, List.of(index), to.id, broadcast, entrance.key(), columns, null));
        }
      }
    }
    Input input = site.input;
    Stage.Feed feed =
        input == null ? null : new Stage.Feed(input.name(), flow.allColumns(input.channel()));
    return new Stage(site.id, site.tasks, feed, site.operators, routes, site.split(flow.program()));
  }
}
