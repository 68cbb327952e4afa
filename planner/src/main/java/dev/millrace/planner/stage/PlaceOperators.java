package dev.millrace.planner.stage;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Channel.Reader;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Lineage;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Route;
import dev.millrace.model.plan.Stage;
import dev.millrace.planner.explain.ExpressionText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts each unit, upstream first, in the stage of its producer if that keeps its meaning, and else
 * behind an exchange. Every reader gets a route of its own, with all columns. A unit that has state
 * from the plan before stays with that state if it can.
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

  private final Predecessor previous;
  private final boolean apart;
  private final Map<String, Lineage.Home> homes = new LinkedHashMap<>();
  private final List<Lineage.Seed> seeds = new ArrayList<>();

  private PlaceOperators(
      Flow flow, Layout layout, List<Unit> units, Predecessor previous, boolean apart) {
    this.flow = flow;
    this.layout = layout;
    this.previous = previous;
    this.apart = apart;
    sites = new Sites(layout, previous);
    chooseKey = new ChooseKey(flow, units);
  }

  /** If {@code apart}, new units stay out of the exchanges that exist, and so disturb none. */
  static Plan apply(Flow flow, Layout layout, Predecessor previous, boolean apart) {
    List<Unit> units = flow.groups().stream().map(group -> Unit.of(group, flow)).toList();
    PlaceOperators placing = new PlaceOperators(flow, layout, units, previous, apart);
    flow.program().inputs().forEach(placing::addInput);
    units.forEach(placing::place);
    List<Site> sites = placing.sites.inOrder();
    Lineage lineage =
        new Lineage(
            previous.nextRevision(),
            sites.stream().map(placing::seat).toList(),
            List.copyOf(placing.homes.values()),
            placing.seeds,
            previous.moves().stream()
                .filter(move -> sites.stream().anyMatch(site -> site.id.equals(move.to())))
                .toList());
    return new Plan(
        RecordTaskKeys.apply(flow.program(), placing::taskKey),
        sites.stream().map(placing::stage).toList(),
        layout.partitions(),
        lineage);
  }

  /** The values by whose hash the rows of an operator's first port are spread, if there are any. */
  private List<Expression> taskKey(Operator operator) {
    Lineage.Home home = homes.get(operator.id());
    return home == null || Objects.requireNonNull(sites.named(home.stage())).input != null
        ? List.of()
        : home.keys().get(0);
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
    if (unit.kind() != Unit.Kind.STATELESS && stay(unit)) {
      return;
    }
    if (sendersTo(unit).isEmpty() && (isSeeded(unit) || !mayEnter(unit, sites.firstInput()))) {
      giveClock(unit);
    }
    Set<Site> senders = sendersTo(unit);
    if (senders.isEmpty()) {
      // Nothing feeds it, so it will never have a row, wherever it is.
      add(unit, sites.firstInput(), List.of());
      return;
    }
    if (unit.kind() == Unit.Kind.STATELESS) {
      senders.forEach(site -> followRows(unit, site));
      return;
    }
    unit.operators().forEach(operator -> seeds.addAll(previous.seeds(operator)));
    Site deepest = senders.stream().max(Comparator.comparingInt(site -> site.depth)).orElseThrow();
    boolean takesTheRest =
        senders.size() == 1
            || (deepest.input == null
                && senders.stream().filter(site -> site.depth == deepest.depth).count() == 1);
    if (!takesTheRest || !mayEnter(unit, deepest) || !fuse(unit, deepest, senders.size() == 1)) {
      exchange(unit, deepest.depth + 1);
    }
  }

  /** Puts a unit where its state is, and says whether that could be done. */
  private boolean stay(Unit unit) {
    FormerPlace place = FormerPlace.of(unit, flow, previous, sites, publishers);
    if (place == null) {
      return false;
    }
    Site site = place.site();
    List<Lineage.Seed> added =
        unit.operators().stream()
            .filter(operator -> !place.keeps(operator))
            .flatMap(operator -> previous.seeds(operator).stream())
            .toList();
    if (!added.isEmpty() && isSplitByProducer(site)) {
      return false;
    }
    seeds.addAll(added);
    if (site.input == null && sendersTo(unit).isEmpty()) {
      giveClock(unit);
    }
    if (place.follows()) {
      follow(unit, site, place.homes().get(0).keys().get(unit.leading().port()));
    } else {
      enter(unit, site, place.key());
    }
    return true;
  }

  /** Lets the first input pose as a writer, so that rows which nothing adds to still expire. */
  private void giveClock(Unit unit) {
    publishers.add(flow.port(unit.leading()).channel(), sites.firstInput(), part -> Set.of());
  }

  /** A unit that starts afresh must not find its former state, or be seeded by an unknown hash. */
  private boolean mayEnter(Unit unit, Site site) {
    boolean former =
        unit.operators().stream()
            .anyMatch(operator -> site.id.equals(previous.stageOf(operator.id())));
    boolean disturbs =
        apart
            && site.input == null
            && site.since < previous.nextRevision()
            && !unit.destinations().isEmpty();
    return !former && !disturbs && !(isSplitByProducer(site) && isSeeded(unit));
  }

  private boolean isSeeded(Unit unit) {
    return unit.operators().stream()
        .flatMap(operator -> operator.sources().stream())
        .anyMatch(previous::hasRowsFor);
  }

  private static boolean isSplitByProducer(Site site) {
    return site.input != null && site.tasks > 1;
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
    Operator first = flow.operator(unit.leading().operator());
    if (followsRows
        && local.size() == 1
        && !previous.hasRowsFor(first.sources().get(flow.port(unit.leading()).source()))) {
      follow(unit, site, carriedKey(unit.leading(), site));
      return true;
    }
    if (site.key.isEmpty()) {
      return false;
    }
    List<Split> key = new ArrayList<>();
    for (int part = 0; part < site.key.size(); part++) {
      Split split = matching(unit, site, part, local);
      if (split == null) {
        return false;
      }
      key.add(split);
    }
    long keyed = unit.inlets().stream().filter(inlet -> !Split.keyOf(inlet, key).isEmpty()).count();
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
    List<Type> forms = Provenance.forms(Split.keyOf(unit.leading(), key));
    Site site = sites.ofKey(names, forms, depth);
    for (int deeper = depth + 1; !mayEnter(unit, site); deeper++) {
      site = sites.ofKey(names, forms, deeper);
    }
    enter(unit, site, key);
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
    settle(unit, site, inlet -> Split.keyOf(inlet, key), false);
    add(unit, site, key);
    if (unit.kind() == Unit.Kind.ONE_TASK) {
      site.confined.add(unit);
    }
  }

  /** Adds a unit with state that follows its rows. {@code key} is what has split all of them. */
  private void follow(Unit unit, Site site, List<Expression> key) {
    boolean holds =
        key.size() == site.key.size()
            && IntStream.range(0, key.size())
                .allMatch(
                    part ->
                        sendersTo(unit.leading()).contains(site)
                            && carried(unit.leading(), site, part).contains(key.get(part)));
    settle(unit, site, inlet -> holds && inlet.equals(unit.leading()) ? key : List.of(), true);
    if (holds) {
      followRows(unit, site);
    } else {
      add(unit, site, List.of());
    }
  }

  /** Records how rows reach a unit, and where its state is. */
  private void settle(
      Unit unit, Site site, Function<Reader, List<Expression>> keys, boolean follows) {
    sendersTo(unit).stream()
        .filter(sender -> !sender.equals(site) && site.input == null)
        .forEach(sender -> sender.sendTo(site));
    unit.inlets().forEach(inlet -> entrances.put(inlet, new Entrance(site, keys.apply(inlet))));
    for (Operator operator : unit.operators()) {
      if (!(operator instanceof Operator.Sink)) {
        homes.put(
            operator.id(),
            new Lineage.Home(
                operator.id(),
                site.id,
                flow.inlets(operator).stream().map(keys).toList(),
                follows));
      }
    }
  }

  /**
   * Where the rows of a port give the key of the stage that they are in; nothing if they do not.
   */
  private List<Expression> carriedKey(Reader inlet, Site site) {
    List<Expression> key = new ArrayList<>();
    for (int part = 0; part < site.key.size(); part++) {
      carried(inlet, site, part).stream().findFirst().ifPresent(key::add);
    }
    return key.size() == site.key.size() ? key : List.of();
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

  private Set<Site> sendersTo(Unit unit) {
    Set<Site> senders = new LinkedHashSet<>();
    unit.inlets().forEach(inlet -> senders.addAll(sendersTo(inlet)));
    return senders;
  }

  private Set<Site> sendersTo(Reader inlet) {
    return publishers.of(flow.port(inlet).channel());
  }

  private Set<Expression> carried(Reader inlet, Site site, int part) {
    return publishers.carried(flow.port(inlet).channel(), site, part);
  }

  private Lineage.Seat seat(Site site) {
    return new Lineage.Seat(
        site.id,
        site.since,
        site.depth,
        site.key,
        site.forms,
        site.input == null ? List.of() : previous.formerSchemas(site.input));
  }

  private Stage stage(Site site) {
    List<Route> routes = new ArrayList<>();
    for (String channel : publishers.channelsOf(site)) {
      List<Reader> readers = flow.readers(channel);
      List<Integer> columns = flow.allColumns(channel);
      for (int index = 0; index < readers.size(); index++) {
        Entrance entrance = entrances.get(readers.get(index));
        if (entrance != null && !entrance.site().equals(site) && entrance.site().input == null) {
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
