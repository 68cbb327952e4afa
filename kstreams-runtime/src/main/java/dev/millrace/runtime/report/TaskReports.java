package dev.millrace.runtime.report;

import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.order.Position;
import dev.millrace.engine.task.Counts;
import dev.millrace.engine.time.Hint;
import dev.millrace.engine.time.Moment;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.kafka.streams.KafkaStreams;
import org.jspecify.annotations.Nullable;

/** The latest report of each task of a project that runs on this node. */
public final class TaskReports {
  private record TaskKey(int stage, int task) {}

  private final Plan plan;
  private final int plannedTasks;
  private final Map<TaskKey, TaskReport> reports = new ConcurrentHashMap<>();
  private final Set<String> warnings = new ConcurrentSkipListSet<>();
  private final AtomicInteger starts = new AtomicInteger();
  private final Map<TaskKey, Map<Counts.Key, Long>> atStart = new ConcurrentHashMap<>();
  private final Map<Counts.Key, Long> ofStoppedTasks = new HashMap<>();
  private volatile @Nullable StreamsWatch streams;

  public TaskReports(Plan plan) {
    this.plan = plan;
    plannedTasks = plan.stages().stream().mapToInt(Stage::tasks).sum();
  }

  public void started() {
    starts.incrementAndGet();
  }

  public void post(int task, TaskReport report) {
    TaskKey key = new TaskKey(report.stage(), task);
    atStart.putIfAbsent(key, report.counts());
    reports.put(key, report);
  }

  public synchronized void stopped(int stage, int task) {
    TaskKey key = new TaskKey(stage, task);
    TaskReport last = reports.remove(key);
    if (last != null) {
      rise(key, last).forEach((what, n) -> ofStoppedTasks.merge(what, n, Long::sum));
    }
    atStart.remove(key);
  }

  public void warn(String warning) {
    warnings.add(warning);
  }

  /** Follows the restores and the metrics of an application that has not been started yet. */
  public void watch(KafkaStreams application) {
    StreamsWatch watch = new StreamsWatch(application);
    application.setGlobalStateRestoreListener(watch);
    application.setStandbyUpdateListener(watch);
    streams = watch;
  }

  public ProjectStatus status(ProjectStatus.State state, @Nullable String failure) {
    Share share = share();
    Totals totals = new Totals(plan, share.tasks());
    return new ProjectStatus(
        state,
        failure,
        totals.clock(),
        totals.inputs(),
        totals.outputs(),
        totals.rejected(),
        totals.tasks(),
        plannedTasks,
        starts.get(),
        List.copyOf(warnings),
        share);
  }

  /** A test of whether what the input topics hold at this instant has had all its effect. */
  public BooleanSupplier settlement() {
    long asked = SteadyClock.micros();
    return new BooleanSupplier() {
      private @Nullable Position goal;

      @Override
      public boolean getAsBoolean() {
        List<TaskReport> all = List.copyOf(reports.values());
        if (all.size() < plannedTasks) {
          return false;
        }
        Position reached = goal != null ? goal : pastAllInput(all, asked);
        goal = reached;
        return reached != null && all.stream().allMatch(r -> r.mark().compareTo(reached) >= 0);
      }
    };
  }

  /** A position after every row and heartbeat, once all input from before {@code asked} is read. */
  private @Nullable Position pastAllInput(List<TaskReport> all, long asked) {
    Moment newest = Moment.NONE;
    Moment leastPromise = new Moment(Long.MAX_VALUE, 0);
    for (TaskReport report : all) {
      Hint hint = report.hint();
      if (hint == null) {
        continue;
      }
      if (hint.readToEndAt() <= asked) {
        return null;
      }
      newest = newest.orLater(hint.newest());
      if (plan.program().inputs().get(report.stage()).timing().stamp() != Input.Stamp.NONE) {
        leastPromise = leastPromise.orEarlier(hint.promise());
      }
    }
    Position goal = new Position();
    if (leastPromise.isNone() && newest.isNone()) {
      return goal;
    }
    long rank = Position.inRound(Position.rank(Phase.INPUT, 0, 0), leastPromise.round());
    goal.set(leastPromise.time(), rank, 0);
    return leastPromise.isAfter(newest) ? goal : null;
  }

  Plan plan() {
    return plan;
  }

  Share share() {
    List<TaskFigures> tasks = new ArrayList<>();
    reports.forEach((key, report) -> tasks.add(figures(key, report)));
    StreamsWatch watch = streams;
    return watch == null
        ? new Share(tasks, 0, List.of())
        : new Share(tasks, watch.standbyTasks(), watch.restoring());
  }

  /** The tasks' figures, with the counts of only what has been done on this node. */
  synchronized Totals doneHere() {
    List<TaskFigures> tasks = new ArrayList<>();
    reports.forEach((key, report) -> tasks.add(figures(key, report).withCounts(rise(key, report))));
    Totals totals = new Totals(plan, tasks);
    totals.add(TaskFigures.listed(ofStoppedTasks));
    return totals;
  }

  long sum(StoreGauge gauge) {
    return reports.values().stream().mapToLong(each -> each.store().getOrDefault(gauge, 0L)).sum();
  }

  Map<KafkaFigure, Double> kafka() {
    StreamsWatch watch = streams;
    return watch == null ? Map.of() : KafkaFigure.read(watch.metrics());
  }

  private Map<Counts.Key, Long> rise(TaskKey key, TaskReport report) {
    Map<Counts.Key, Long> first = atStart.getOrDefault(key, report.counts());
    Map<Counts.Key, Long> rise = new HashMap<>();
    report.counts().forEach((what, n) -> rise.put(what, n - first.getOrDefault(what, 0L)));
    return rise;
  }

  private TaskFigures figures(TaskKey key, TaskReport report) {
    return TaskFigures.of(plan.stages().get(key.stage()).id(), key.task(), report);
  }
}
