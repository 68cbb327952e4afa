package dev.millrace.model.pattern;

import java.util.List;
import java.util.stream.Stream;

/**
 * One way to match a pattern: a choice at each {@code ||}. What is left is a set of aliases, an
 * order among some of them, bounds on the time between them, and gaps that must be empty.
 */
public record Branch(long aliases, List<Order> orders, List<Bound> bounds, List<Gap> gaps) {
  private static final Branch NONE = new Branch(0, List.of(), List.of(), List.of());

  /** All rows of the later aliases follow all of the earlier ones. */
  public record Order(long earlier, long later) {}

  /** The rows of these aliases are less than the interval apart. */
  public record Bound(long aliases, long interval) {}

  /** No row of an alias counts between two terms. A side is empty at an end of the pattern. */
  public record Gap(long left, int absent, long right) {}

  /** All the branches of a pattern. */
  public static List<Branch> of(Shape shape) {
    return shape.accept(new Expansion());
  }

  /** The aliases that come before one. */
  public long before(int alias) {
    long before = 0;
    for (Order order : orders) {
      before |= Aliases.has(order.later(), alias) ? order.earlier() : 0;
    }
    return before;
  }

  /** The aliases that come after one. */
  public long after(int alias) {
    long after = 0;
    for (Order order : orders) {
      after |= Aliases.has(order.earlier(), alias) ? order.later() : 0;
    }
    return after;
  }

  /** The aliases that can have the first row of a match. */
  public long firsts() {
    return aliases & ~orders.stream().mapToLong(Order::later).reduce(0, (a, b) -> a | b);
  }

  /** The aliases that can have the last row of a match. */
  public long lasts() {
    return aliases & ~orders.stream().mapToLong(Order::earlier).reduce(0, (a, b) -> a | b);
  }

  /** The rows of two aliases are less than this apart. */
  public long span(int one, int other) {
    return bounds.stream()
        .filter(bound -> Aliases.has(bound.aliases(), one) && Aliases.has(bound.aliases(), other))
        .mapToLong(Bound::interval)
        .min()
        .orElse(Long.MAX_VALUE);
  }

  private Branch and(Branch other) {
    return new Branch(
        aliases | other.aliases,
        joined(orders, other.orders),
        joined(bounds, other.bounds),
        joined(gaps, other.gaps));
  }

  private static <T> List<T> joined(List<T> some, List<T> more) {
    return Stream.concat(some.stream(), more.stream()).toList();
  }

  private static final class Expansion implements Shape.Visitor<List<Branch>> {
    /** The start of a sequence, and the aliases of its latest term. */
    private record Start(Branch branch, long latest) {
      Start then(List<Integer> absent, Branch term) {
        Branch link =
            new Branch(
                0,
                List.of(new Order(branch.aliases(), term.aliases())).stream()
                    .filter(order -> order.earlier() != 0 && order.later() != 0)
                    .toList(),
                List.of(),
                absent.stream().map(alias -> new Gap(latest, alias, term.aliases())).toList());
        return new Start(branch.and(link).and(term), term.aliases());
      }
    }

    @Override
    public List<Branch> one(Shape.One one) {
      return List.of(new Branch(Aliases.only(one.alias()), List.of(), List.of(), List.of()));
    }

    @Override
    public List<Branch> inOrder(Shape.InOrder sequence) {
      List<Start> starts = List.of(new Start(NONE, 0));
      for (int i = 0; i <= sequence.terms().size(); i++) {
        List<Integer> absent = sequence.absent().get(i);
        List<Branch> terms =
            i < sequence.terms().size() ? sequence.terms().get(i).accept(this) : List.of(NONE);
        starts =
            starts.stream()
                .flatMap(start -> terms.stream().map(term -> start.then(absent, term)))
                .toList();
      }
      return starts.stream().map(Start::branch).toList();
    }

    @Override
    public List<Branch> all(Shape.All all) {
      List<Branch> branches = List.of(NONE);
      for (Shape term : all.terms()) {
        List<Branch> terms = term.accept(this);
        branches = branches.stream().flatMap(branch -> terms.stream().map(branch::and)).toList();
      }
      return branches;
    }

    @Override
    public List<Branch> any(Shape.Any any) {
      return any.terms().stream().flatMap(term -> term.accept(this).stream()).toList();
    }

    @Override
    public List<Branch> within(Shape.Within within) {
      return within.term().accept(this).stream()
          .map(
              branch ->
                  branch.and(
                      new Branch(
                          0,
                          List.of(),
                          List.of(new Bound(branch.aliases(), within.interval())),
                          List.of())))
          .toList();
    }
  }
}
