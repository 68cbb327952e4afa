package dev.millrace.planner.wire;

import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.planner.bind.Dependencies;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Rejected;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The order in which statements take their turns. The graph has a node for each part and for each
 * channel, and an edge for each trigger. The next turn goes to the earliest-written statement that
 * waits for no other; what is not a statement goes as soon as it can, and so disturbs nothing.
 */
final class Turns {
  private record Edge(int from, int to) {}

  private final List<Part> parts;
  private final List<String> channels = new ArrayList<>();
  private final Map<String, Integer> nodes = new HashMap<>();
  private final List<Edge> triggers = new ArrayList<>();

  /** The parts are in text order. */
  Turns(List<Part> parts, Circuit circuit) {
    this.parts = parts;
    for (int part = 0; part < parts.size(); part++) {
      Operator operator = parts.get(part).operator();
      for (String channel : operator.destinations()) {
        // An edit writes its window, even for a reader that needs no copy of the window's rows.
        triggers.add(
            new Edge(part, node(Objects.requireNonNullElse(circuit.editedBy(channel), channel))));
      }
      for (String channel : triggeredBy(operator)) {
        triggers.add(new Edge(node(channel), part));
      }
    }
  }

  /** Indexes of the parts, upstream first. Is rejected if there is a loop of triggers. */
  List<Integer> upstreamFirst(Problems problems) {
    List<Integer> order =
        order(triggers, part -> part.statement() && !(part.operator() instanceof Operator.Removed));
    if (order.size() < parts.size()) {
      reportLoops(problems);
      throw new Rejected();
    }
    return order;
  }

  /** Indexes of the parts, downstream first; a window's own turn follows those of its readers. */
  List<Integer> downstreamFirst() {
    List<Edge> waits =
        new ArrayList<>(triggers.stream().map(edge -> new Edge(edge.to(), edge.from())).toList());
    Map<Integer, List<Integer>> readers = successors(triggers);
    for (int part = 0; part < parts.size(); part++) {
      if (parts.get(part).operator() instanceof Operator.Removed removed) {
        for (int reader : readers.getOrDefault(node(removed.source().channel()), List.of())) {
          if (!(parts.get(reader).operator() instanceof Operator.Removed)) {
            waits.add(new Edge(reader, part));
          }
        }
      }
    }
    return order(waits, Part::statement);
  }

  private static List<String> triggeredBy(Operator operator) {
    return operator.ports().stream()
        .filter(port -> port.triggers() && port.role() == Port.Role.ROWS)
        .map(Port::channel)
        .distinct()
        .toList();
  }

  private int node(String channel) {
    return nodes.computeIfAbsent(
        channel,
        name -> {
          channels.add(name);
          return parts.size() + channels.size() - 1;
        });
  }

  private static Map<Integer, List<Integer>> successors(List<Edge> edges) {
    return edges.stream()
        .collect(
            Collectors.groupingBy(Edge::from, Collectors.mapping(Edge::to, Collectors.toList())));
  }

  private List<Integer> order(List<Edge> edges, Predicate<Part> takesTurn) {
    int[] waiting = new int[parts.size() + channels.size()];
    edges.forEach(edge -> waiting[edge.to()]++);
    Map<Integer, List<Integer>> successors = successors(edges);
    Queue<Integer> ready =
        new PriorityQueue<>(
            Comparator.<Integer, Boolean>comparing(
                    node -> node < parts.size() && takesTurn.test(parts.get(node)))
                .thenComparing(Comparator.naturalOrder()));
    IntStream.range(0, waiting.length).filter(node -> waiting[node] == 0).forEach(ready::add);
    List<Integer> order = new ArrayList<>();
    while (!ready.isEmpty()) {
      int node = ready.remove();
      if (node < parts.size()) {
        order.add(node);
      }
      for (int next : successors.getOrDefault(node, List.of())) {
        if (--waiting[next] == 0) {
          ready.add(next);
        }
      }
    }
    return order;
  }

  private void reportLoops(Problems problems) {
    List<Integer> all = IntStream.range(0, parts.size() + channels.size()).boxed().toList();
    Map<Integer, List<Integer>> successors = successors(triggers);
    // Nodes are told apart by identity there, so each must be the same box.
    Dependencies.order(
        all,
        node -> successors.getOrDefault(node, List.of()).stream().map(all::get).toList(),
        loop -> reportLoop(new ArrayList<>(loop), problems));
  }

  /** Blames the statement that is written last, and names the loop from its destination on. */
  private void reportLoop(List<Integer> loop, Problems problems) {
    int last =
        loop.stream()
            .filter(node -> node < parts.size())
            .max(Comparator.naturalOrder())
            .orElseThrow();
    Collections.rotate(loop, -loop.indexOf(last));
    List<String> names =
        loop.stream()
            .filter(node -> node >= parts.size())
            .map(node -> channels.get(node - parts.size()))
            .filter(channel -> !Circuit.isProvisional(channel))
            .toList();
    problems.report(
        "trigger-loop",
        parts.get(last).span(),
        "these trigger each other in a loop: " + Dependencies.describe(names),
        "a statement may read what it feeds only if that read does not trigger it: join a stream to the window, or read a variable");
  }
}
