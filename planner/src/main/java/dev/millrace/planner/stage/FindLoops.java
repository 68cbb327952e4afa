package dev.millrace.planner.stage;

import dev.millrace.model.plan.Operator;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds strongly connected components, by Tarjan's method. Channels are nodes too, so that many
 * writers and many readers of one channel cost their sum, and the search keeps its own stack, since
 * a chain may be thousands of statements long.
 */
final class FindLoops {
  private static final int UNSEEN = -1;

  private final Deque<Node> open = new ArrayDeque<>();
  private final List<List<Operator>> groups = new ArrayList<>();
  private int visits;

  private FindLoops() {}

  /** Each loop and each other operator, upstream first; a loop's members are in text order. */
  static List<List<Operator>> apply(List<Operator> operators) {
    Map<String, Node> channels = new HashMap<>();
    List<Node> nodes = new ArrayList<>();
    for (Operator operator : operators) {
      Node node = new Node(operator, nodes.size());
      nodes.add(node);
      operator.ports().forEach(port -> node.feeders.add(channel(channels, port.channel())));
      operator.destinations().forEach(name -> channel(channels, name).feeders.add(node));
    }
    FindLoops search = new FindLoops();
    for (Node node : nodes) {
      if (node.visit == UNSEEN) {
        search.searchFrom(node);
      }
    }
    return List.copyOf(search.groups);
  }

  private static Node channel(Map<String, Node> channels, String name) {
    return channels.computeIfAbsent(name, unused -> new Node(null, 0));
  }

  private void searchFrom(Node root) {
    Deque<Node> path = new ArrayDeque<>();
    enter(root, path);
    while (!path.isEmpty()) {
      Node node = path.getFirst();
      if (node.nextFeeder < node.feeders.size()) {
        Node feeder = node.feeders.get(node.nextFeeder);
        if (feeder.visit == UNSEEN) {
          enter(feeder, path);
        } else {
          node.lowest = feeder.grouped ? node.lowest : Math.min(node.lowest, feeder.lowest);
          node.nextFeeder++;
        }
      } else {
        path.pop();
        if (node.lowest == node.visit) {
          closeGroup(node);
        }
      }
    }
  }

  private void enter(Node node, Deque<Node> path) {
    node.visit = visits++;
    node.lowest = node.visit;
    open.push(node);
    path.push(node);
  }

  private void closeGroup(Node root) {
    List<Node> members = new ArrayList<>();
    while (!root.grouped) {
      Node member = open.pop();
      member.grouped = true;
      members.add(member);
    }
    members.sort(Comparator.comparingInt(member -> member.place));
    List<Operator> group = new ArrayList<>();
    for (Node member : members) {
      if (member.operator != null) {
        group.add(member.operator);
      }
    }
    if (!group.isEmpty()) {
      groups.add(List.copyOf(group));
    }
  }

  /** An operator, or else a channel. */
  private static final class Node {
    final @Nullable Operator operator;
    final int place;
    final List<Node> feeders = new ArrayList<>();
    int nextFeeder;
    int visit = UNSEEN;
    int lowest;
    boolean grouped;

    Node(@Nullable Operator operator, int place) {
      this.operator = operator;
      this.place = place;
    }
  }
}
