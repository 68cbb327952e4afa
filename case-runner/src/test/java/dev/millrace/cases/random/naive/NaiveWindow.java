package dev.millrace.cases.random.naive;

import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Edit;
import dev.millrace.model.window.Lifetime;
import dev.millrace.model.window.Window;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A window as one list of rows, oldest first. A stream is held as a window of all rows. */
final class NaiveWindow {
  private static final Window ALL = new Window(null, null, List.of(), List.of());

  private final Window window;
  private final Evaluator evaluator;

  /** With a ranking and a time policy, also the rows that may come back. */
  private final List<Held> stored = new ArrayList<>();

  private long arrivals;

  NaiveWindow(@Nullable Window window, Evaluator evaluator) {
    this.window = window == null ? ALL : window;
    this.evaluator = evaluator;
  }

  boolean hasTimePolicy() {
    return window.lifetime() != null;
  }

  /** The rows that the time policy holds, whether or not they rank high enough to be seen. */
  List<Held> stored() {
    return stored;
  }

  List<Held> rows() {
    if (!(window.capacity() instanceof Capacity.Ranked ranked)) {
      return List.copyOf(stored);
    }
    Set<Held> best = new HashSet<>();
    for (Key per : stored.stream().map(held -> held.per).distinct().toList()) {
      Set<Key> seen = new HashSet<>();
      storedFor(per).stream()
          .sorted(firstToLast().reversed())
          .filter(held -> seen.add(held.by) || !ranked.distinct())
          .limit(ranked.count())
          .forEach(best::add);
    }
    return stored.stream().filter(best::contains).toList();
  }

  /** Oldest to newest, or in a ranked window worst to best. */
  Comparator<Held> firstToLast() {
    Comparator<Held> byAge = Comparator.comparingLong(held -> held.age);
    if (!(window.capacity() instanceof Capacity.Ranked ranked)) {
      return byAge;
    }
    Comparator<Held> byRank = Comparator.comparingInt(held -> 0);
    for (int column = 0; column < ranked.by().size(); column++) {
      int index = column;
      byRank =
          byRank.thenComparing(
              (left, right) -> {
                Object one = left.by.get(index);
                Object other = right.by.get(index);
                int order = Key.compareValues(one, other);
                return ranked.largest() || one == null || other == null ? order : -order;
              });
    }
    return byRank.thenComparing(byAge.reversed());
  }

  long nextDue() {
    return stored.stream().mapToLong(held -> held.due).min().orElse(Long.MAX_VALUE);
  }

  Step insert(Row row) {
    return finish(rows(), List.of(row));
  }

  Step edit(int index, Row trigger) {
    Edit edit = window.edits().get(index);
    List<Held> before = rows();
    List<Held> matches =
        before.stream()
            .filter(held -> evaluator.holds(edit.where(), evaluator.scope(held.row, trigger)))
            .toList();
    List<Row> arriving = new ArrayList<>();
    List<Expression> update = edit.update();
    List<Expression> otherwise = edit.otherwise();
    if (update != null) {
      matches.forEach(
          held -> arriving.add(evaluator.row(update, evaluator.scope(held.row, trigger))));
    }
    if (matches.isEmpty() && otherwise != null) {
      arriving.add(evaluator.row(otherwise, evaluator.scope(null, trigger)));
    }
    stored.removeAll(matches);
    return finish(before, arriving);
  }

  Step expire(long instant) {
    List<Held> before = rows();
    stored.removeIf(held -> held.due <= instant);
    return new Step(List.of(), before, rows(), window.lifetime() instanceof Lifetime.Jumping);
  }

  private Step finish(List<Held> before, List<Row> arriving) {
    List<Held> arrived = new ArrayList<>();
    for (Row row : arriving) {
      Held held = new Held(row, arrivals++);
      Scope scope = evaluator.scope(row);
      held.per = evaluator.key(window.per(), scope);
      held.due = due(row, scope);
      arrived.add(held);
      if (held.due > row.time()) {
        makeRoom(held, scope);
        stored.add(held);
      }
    }
    List<Held> after = rows();
    if (!hasTimePolicy()) {
      stored.retainAll(new HashSet<>(after));
    }
    return new Step(arrived, before, after, false);
  }

  private long due(Row row, Scope scope) {
    Lifetime lifetime = window.lifetime();
    if (lifetime instanceof Lifetime.Sliding sliding) {
      return row.time() + sliding.micros();
    }
    if (lifetime instanceof Lifetime.PerRow perRow) {
      return row.time()
          + (evaluator.value(perRow.interval(), scope) instanceof Long life ? life : 0);
    }
    return lifetime instanceof Lifetime.Jumping jumping
        ? jumping.boundaries().after(row.time())
        : Long.MAX_VALUE;
  }

  private void makeRoom(Held entering, Scope scope) {
    List<Held> others = storedFor(entering.per);
    if (window.capacity() instanceof Capacity.Rows rows && others.size() == rows.count()) {
      stored.removeAll(rows.jumping() ? others : others.subList(0, 1));
    } else if (window.capacity() instanceof Capacity.Ranked ranked) {
      entering.by = evaluator.key(ranked.by(), scope);
    } else if (window.capacity() instanceof Capacity.Buckets buckets) {
      entering.by = evaluator.key(buckets.by(), scope);
      entering.bucketAge =
          others.stream()
              .filter(held -> held.by.equals(entering.by))
              .mapToLong(held -> held.bucketAge)
              .findFirst()
              .orElse(entering.age);
      List<Long> ages = others.stream().map(held -> held.bucketAge).distinct().sorted().toList();
      if (entering.bucketAge == entering.age && ages.size() == buckets.count()) {
        stored.removeIf(
            held -> others.contains(held) && (buckets.jumping() || held.bucketAge == ages.get(0)));
      }
    }
  }

  private List<Held> storedFor(Key per) {
    return stored.stream().filter(held -> held.per.equals(per)).toList();
  }
}
