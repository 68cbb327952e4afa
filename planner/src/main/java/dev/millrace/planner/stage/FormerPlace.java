package dev.millrace.planner.stage;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Lineage;
import dev.millrace.model.plan.Operator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The stage in which a unit has state, if the rows of the new program can still reach that state:
 * by the same keys, and with no cycle of stages.
 *
 * @param follows whether it takes its rows in whichever task they are
 * @param homes those of the unit's operators that have state there
 */
record FormerPlace(Site site, List<Split> key, boolean follows, List<Lineage.Home> homes) {
  static @Nullable FormerPlace of(
      Unit unit, Flow flow, Predecessor previous, Sites sites, Publishers publishers) {
    List<Lineage.Home> all =
        unit.operators().stream().map(previous::home).filter(Objects::nonNull).toList();
    Site site = all.isEmpty() ? null : sites.named(all.get(0).stage());
    if (site == null) {
      return null;
    }
    List<Lineage.Home> homes = all.stream().filter(home -> home.stage().equals(site.id)).toList();
    Lineage.Home first = homes.get(0);
    boolean follows =
        site.tasks > 1
            && unit.kind() == Unit.Kind.FREE
            && (first.follows() || first.keys().stream().allMatch(List::isEmpty));
    List<Split> key = site.tasks == 1 || follows ? List.of() : key(unit, site, homes);
    if (key == null) {
      return null;
    }
    FormerPlace place = new FormerPlace(site, key, follows, homes);
    boolean reached =
        unit.inlets().stream()
            .allMatch(
                inlet -> place.isReached(unit, inlet, flow.port(inlet).channel(), publishers));
    return reached ? place : null;
  }

  boolean keeps(Operator operator) {
    return homes.stream().anyMatch(home -> home.operator().equals(operator.id()));
  }

  private boolean isReached(
      Unit unit, Channel.Reader inlet, String channel, Publishers publishers) {
    boolean mustBeLocal = follows && inlet.equals(unit.leading());
    if (channel.equals(Channel.START) && site.input != null) {
      // Its own input tells it when the clock starts, whichever others are added.
      return publishers.of(channel).contains(site);
    }
    for (Site sender : publishers.of(channel)) {
      boolean reaches =
          sender.equals(site)
              ? site.tasks == 1 || mustBeLocal || isInPlace(inlet, channel, publishers)
              : !mustBeLocal && site.input == null && !site.reaches(sender);
      if (!reaches) {
        return false;
      }
    }
    return !mustBeLocal || site.input != null || publishers.of(channel).contains(site);
  }

  /** Whether the rows that the stage itself publishes are in the tasks of their keys. */
  private boolean isInPlace(Channel.Reader inlet, String channel, Publishers publishers) {
    List<Expression> values = Split.keyOf(inlet, key);
    return !values.isEmpty()
        && IntStream.range(0, values.size())
            .allMatch(part -> publishers.carried(channel, site, part).contains(values.get(part)));
  }

  /** The splits that give every port with state the key that it had. */
  private static @Nullable List<Split> key(Unit unit, Site site, List<Lineage.Home> homes) {
    Map<Channel.Reader, List<Expression>> keys = new LinkedHashMap<>();
    for (Lineage.Home home : homes) {
      for (int port = 0; port < home.keys().size(); port++) {
        keys.put(new Channel.Reader(home.operator(), port), home.keys().get(port));
      }
    }
    for (var start : keys.entrySet()) {
      List<Split> key =
          start.getValue().stream()
              .map(value -> unit.splits().by(start.getKey(), value))
              .filter(Objects::nonNull)
              .toList();
      if (!key.isEmpty()
          && key.size() == site.key.size()
          && keys.entrySet().stream()
              .allMatch(port -> Split.keyOf(port.getKey(), key).equals(port.getValue()))) {
        return key;
      }
    }
    return null;
  }
}
