package dev.millrace.planner.bind;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Orders declarations so that each comes after those it needs. A long chain costs no stack. */
public final class Dependencies {
  private static final int DONE = -1;

  private Dependencies() {}

  /**
   * The nodes, which are told apart by identity, in their own order but for their needs.
   *
   * @param onLoop gets each loop: every node of it needs the next, and the last needs the first
   */
  public static <T> List<T> order(
      Collection<T> nodes, Function<T, List<T>> needs, Consumer<List<T>> onLoop) {
    List<T> ordered = new ArrayList<>();
    IdentityHashMap<T, Integer> depths = new IdentityHashMap<>();
    List<T> path = new ArrayList<>();
    Deque<Iterator<T>> pending = new ArrayDeque<>(List.of(nodes.iterator()));
    while (!pending.isEmpty()) {
      if (pending.element().hasNext()) {
        T node = pending.element().next();
        Integer depth = depths.putIfAbsent(node, path.size());
        if (depth == null) {
          path.add(node);
          pending.push(needs.apply(node).iterator());
        } else if (depth != DONE) {
          onLoop.accept(List.copyOf(path.subList(depth, path.size())));
        }
      } else {
        pending.pop();
        if (!path.isEmpty()) {
          T node = path.remove(path.size() - 1);
          depths.put(node, DONE);
          ordered.add(node);
        }
      }
    }
    return ordered;
  }

  /** A loop as {@code A -> B -> A}. */
  public static String describe(List<String> loop) {
    return String.join(" -> ", loop) + " -> " + loop.get(0);
  }
}
