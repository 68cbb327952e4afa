package dev.millrace.cases.random.naive;

import dev.millrace.engine.expression.Scope;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The select list, DISTINCT, ORDER BY, LIMIT and OUTPUT. It remembers every result. */
final class NaiveOutput {
  private record Delayed(long due, Result result) {}

  private final Results plan;
  private final Selection selection;
  private final OutputClause.@Nullable Rule rule;
  private final NaiveRun run;
  private final Evaluator evaluator;
  private final Map<Key, List<Result>> history = new TreeMap<>();
  private final Set<Key> sinceTick = new HashSet<>();
  private final Set<Key> ended = new HashSet<>();
  private final Map<Key, Long> silentUntil = new HashMap<>();
  private final List<Delayed> delayed = new ArrayList<>();

  NaiveOutput(Results plan, NaiveRun run) {
    this.plan = plan;
    this.run = run;
    selection = plan.selection();
    rule = plan.output() == null ? null : plan.output().rule();
    evaluator = run.evaluator();
  }

  Result result(Scope scope, boolean ofArrival) {
    Key values = evaluator.key(selection.items(), scope);
    return new Result(
        values.toRow(selection.items()),
        values,
        evaluator.key(selection.order().stream().map(Selection.SortKey::value).toList(), scope),
        evaluator.key(selection.limit() == null ? List.of() : selection.limit().per(), scope),
        evaluator.key(plan.output() == null ? List.of() : plan.output().per(), scope),
        ofArrival);
  }

  /** Takes the results of one trigger, and the groups that are now empty or fail HAVING. */
  void accept(List<Result> results, List<Key> endedGroups) {
    List<Result> leaving = new ArrayList<>();
    for (Result result : rule instanceof OutputClause.Ticks ? results : arrange(results)) {
      List<Result> ofGroup =
          history.computeIfAbsent(result.outputGroup(), key -> new ArrayList<>());
      ofGroup.add(result);
      sinceTick.add(result.outputGroup());
      ended.remove(result.outputGroup());
      leaving.addAll(rule == null ? List.of(result) : rule.accept(new Leaving(ofGroup, result)));
    }
    if (plan.output() != null && plan.output().followsGroupBy()) {
      ended.addAll(endedGroups);
    }
    publish(leaving);
  }

  long nextInstant(long clock) {
    if (rule instanceof OutputClause.Ticks ticks) {
      return ticks.schedule().after(clock);
    }
    return delayed.isEmpty() ? Long.MAX_VALUE : delayed.get(0).due();
  }

  void fire(long instant) {
    List<Result> leaving = new ArrayList<>();
    if (rule instanceof OutputClause.Ticks ticks && nextInstant(instant - 1) == instant) {
      history.forEach(
          (group, results) -> {
            if (sinceTick.contains(group) || (ticks.all() && !ended.contains(group))) {
              leaving.add(results.get(results.size() - 1));
            }
          });
      sinceTick.clear();
      publish(arrange(leaving));
      return;
    }
    while (!delayed.isEmpty() && delayed.get(0).due() == instant) {
      leaving.add(delayed.remove(0).result());
    }
    publish(leaving);
  }

  private void publish(List<Result> results) {
    results.forEach(result -> run.publish(plan.into(), result.row()));
  }

  private List<Result> arrange(List<Result> results) {
    Set<Key> seen = new HashSet<>();
    List<Result> arranged = new ArrayList<>();
    for (Result result : results) {
      if (seen.add(result.values()) || !selection.distinct()) {
        arranged.add(result);
      }
    }
    arranged.sort(this::compare);
    Selection.Limit limit = selection.limit();
    if (limit == null) {
      return arranged;
    }
    Map<Key, Long> counts = new HashMap<>();
    List<Result> kept = new ArrayList<>();
    for (Result result : arranged) {
      long place = counts.merge(result.limitGroup(), 1L, Long::sum);
      if (place > limit.offset() && place <= limit.offset() + limit.count()) {
        kept.add(result);
      }
    }
    return kept;
  }

  private int compare(Result left, Result right) {
    for (int index = 0; index < selection.order().size(); index++) {
      int order = Key.compareValues(left.order().get(index), right.order().get(index));
      if (order != 0) {
        return selection.order().get(index).descending() ? -order : order;
      }
    }
    return 0;
  }

  /** What leaves at once, when a group has had a new result. */
  private final class Leaving implements OutputClause.Visitor<List<Result>> {
    private final List<Result> ofGroup;
    private final Result newest;

    Leaving(List<Result> ofGroup, Result newest) {
      this.ofGroup = ofGroup;
      this.newest = newest;
    }

    @Override
    public List<Result> ticks(OutputClause.Ticks ticks) {
      return List.of();
    }

    @Override
    public List<Result> byTime(OutputClause.ByTime byTime) {
      long then = evaluator.now() + byTime.micros();
      if (byTime.form() == OutputClause.Form.AFTER) {
        delayed.add(new Delayed(then, newest));
        return List.of();
      }
      boolean speaks =
          evaluator.now() >= silentUntil.getOrDefault(newest.outputGroup(), Long.MIN_VALUE);
      if (speaks) {
        silentUntil.put(newest.outputGroup(), then);
      }
      return newestIf(speaks);
    }

    @Override
    public List<Result> byRows(OutputClause.ByRows byRows) {
      int made = ofGroup.size();
      int count = (int) byRows.count();
      return switch (byRows.form()) {
        case EVERY -> newestIf(made % count == 0);
        case FIRST_WITHIN -> newestIf((made - 1) % (count + 1) == 0);
        case AFTER -> made > count ? List.of(ofGroup.get(made - 1 - count)) : List.of();
      };
    }

    @Override
    public List<Result> onArrival() {
      return newestIf(newest.ofArrival());
    }

    @Override
    public List<Result> onChange() {
      int made = ofGroup.size();
      return newestIf(made == 1 || !ofGroup.get(made - 2).values().equals(newest.values()));
    }

    private List<Result> newestIf(boolean leaves) {
      return leaves ? List.of(newest) : List.of();
    }
  }
}
