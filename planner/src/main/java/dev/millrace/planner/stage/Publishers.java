package dev.millrace.planner.stage;

import dev.millrace.model.expression.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;

/** Which stages publish each channel, and where in its rows each part of their key can be read. */
final class Publishers {
  private final Map<String, Map<Site, List<Set<Expression>>>> byChannel = new HashMap<>();
  private final Map<Site, Set<String>> bySite = new HashMap<>();

  /** Adds a writer. Of several in one stage, only what holds for all of them is known. */
  void add(String channel, Site site, IntFunction<Set<Expression>> carriedOfPart) {
    Map<Site, List<Set<Expression>>> sites =
        byChannel.computeIfAbsent(channel, unused -> new LinkedHashMap<>());
    List<Set<Expression>> before = sites.get(site);
    List<Set<Expression>> parts = new ArrayList<>();
    for (int part = 0; part < site.key.size(); part++) {
      Set<Expression> values = carriedOfPart.apply(part);
      parts.add(before == null ? values : Provenance.common(before.get(part), values));
    }
    sites.put(site, parts);
    bySite.computeIfAbsent(site, unused -> new LinkedHashSet<>()).add(channel);
  }

  Set<Site> of(String channel) {
    return byChannel.getOrDefault(channel, Map.of()).keySet();
  }

  Set<String> channelsOf(Site site) {
    return bySite.getOrDefault(site, Set.of());
  }

  Set<Expression> carried(String channel, Site site, int part) {
    return Objects.requireNonNull(byChannel.getOrDefault(channel, Map.of()).get(site)).get(part);
  }
}
