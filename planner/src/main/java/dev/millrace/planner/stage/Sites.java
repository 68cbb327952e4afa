package dev.millrace.planner.stage;

import dev.millrace.model.Type;
import dev.millrace.model.plan.Input;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Makes and names the stages: one for each input, and one for each key and depth. */
final class Sites {
  private static final int LONGEST_NAME = 40;

  private record Identity(List<String> key, List<Type> forms, int depth) {}

  private final Layout layout;
  private final List<Site> all = new ArrayList<>();
  private final Map<Identity, Site> exchanges = new HashMap<>();
  private final Set<String> ids = new HashSet<>();

  Sites(Layout layout) {
    this.layout = layout;
  }

  Site ofInput(Input input) {
    int tasks = layout.inputPartitions().getOrDefault(input.name(), layout.partitions());
    List<String> key =
        input.partitionedBy().stream().map(column -> input.schema().column(column).name()).toList();
    String id = unique("in-" + topicSafe(input.name()), input.name());
    Site site = new Site(id, tasks, 0, input, tasks == 1 ? List.of() : key);
    all.add(site);
    return site;
  }

  /** The stage behind an exchange; with no key, one task. */
  Site ofKey(List<String> key, List<Type> forms, int depth) {
    List<String> folded = key.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    return exchanges.computeIfAbsent(
        new Identity(folded, forms, depth),
        unused -> {
          String name = key.isEmpty() ? "single" : "by-" + topicSafe(String.join("-", key));
          String id = unique(name + "-" + depth, folded + " " + forms);
          Site site = new Site(id, key.isEmpty() ? 1 : layout.partitions(), depth, null, key);
          all.add(site);
          return site;
        });
  }

  Site firstInput() {
    return all.get(0);
  }

  /** The inputs in their order, then every other stage after its senders. */
  List<Site> inOrder() {
    return all.stream().sorted(Comparator.comparingInt(site -> site.depth)).toList();
  }

  private String unique(String id, String identity) {
    String candidate = id;
    for (int salt = identity.hashCode(); !ids.add(candidate); salt++) {
      candidate = id + "-" + Integer.toHexString(salt);
    }
    return candidate;
  }

  /** Kafka takes a dot and an underscore for the same, so neither is used. */
  private static String topicSafe(String name) {
    String words = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    String cut = words.substring(0, Math.min(words.length(), LONGEST_NAME)).replaceAll("^-|-$", "");
    return cut.isEmpty() ? "x" : cut;
  }
}
