package dev.millrace.planner.stage;

import dev.millrace.model.Type;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Lineage;
import dev.millrace.model.plan.Stage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes and names the stages: one for each input, and one for each key and depth. */
final class Sites {
  private static final int LONGEST_NAME = 40;

  private record Identity(List<String> key, List<Type> forms, int depth) {}

  private final Layout layout;
  private final Predecessor previous;
  private final List<Site> all = new ArrayList<>();
  private final Map<Identity, Site> exchanges = new HashMap<>();
  private final Set<String> ids = new HashSet<>();

  Sites(Layout layout, Predecessor previous) {
    this.layout = layout;
    this.previous = previous;
    for (Lineage.Seat seat : previous.seats()) {
      ids.add(seat.stage());
      Stage stage = previous.stage(seat.stage());
      if (stage.feed() == null) {
        Site site =
            new Site(
                stage.id(),
                stage.tasks(),
                seat.depth(),
                seat.since(),
                null,
                seat.key(),
                seat.forms());
        exchanges.putIfAbsent(new Identity(folded(seat.key()), seat.forms(), seat.depth()), site);
        all.add(site);
      }
    }
  }

  Site ofInput(Input input) {
    int tasks = layout.tasksOf(input);
    List<String> key =
        tasks == 1 || previous.hasMovedKeys(input, tasks)
            ? List.of()
            : input.partitionedBy().stream()
                .map(column -> input.schema().column(column).name())
                .toList();
    Lineage.Seat seat = previous.seatOf(input);
    String id = seat != null ? seat.stage() : unique("in-" + topicSafe(input.name()), input.name());
    Site site =
        new Site(
            id,
            tasks,
            0,
            seat != null ? seat.since() : previous.nextRevision(),
            input,
            key,
            List.of());
    all.add(site);
    return site;
  }

  /** A stage behind an exchange, at least so deep; with no key, one task. */
  Site ofKey(List<String> key, List<Type> forms, int depth) {
    List<String> folded = folded(key);
    return exchanges.computeIfAbsent(
        new Identity(folded, forms, depth),
        unused -> {
          String name = key.isEmpty() ? "single" : "by-" + topicSafe(String.join("-", key));
          String id = unique(name + "-" + depth, folded + " " + forms);
          int tasks = key.isEmpty() ? 1 : layout.partitions();
          Site site = new Site(id, tasks, depth, previous.nextRevision(), null, key, forms);
          all.add(site);
          return site;
        });
  }

  /** A stage of the plan before, unless its input has gone. */
  @Nullable Site named(String id) {
    return all.stream().filter(site -> site.id.equals(id)).findFirst().orElse(null);
  }

  Site firstInput() {
    return all.stream().filter(site -> site.input != null).findFirst().orElseThrow();
  }

  /** The inputs in their order, then every other stage after its senders. */
  List<Site> inOrder() {
    return all.stream()
        .filter(site -> site.input != null || !site.operators.isEmpty())
        .sorted(Comparator.comparingInt(site -> site.depth))
        .toList();
  }

  private static List<String> folded(List<String> key) {
    return key.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
  }

  /** A later stage carries its revision, so that it never meets the topics of one that has gone. */
  private String unique(String name, String identity) {
    String id = previous.nextRevision() == 1 ? name : name + "-r" + previous.nextRevision();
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
