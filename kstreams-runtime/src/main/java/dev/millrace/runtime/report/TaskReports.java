package dev.millrace.runtime.report;

import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.order.Position;
import dev.millrace.engine.task.Counts;
import dev.millrace.engine.task.Counts.Measure;
import dev.millrace.engine.time.Hint;
import dev.millrace.engine.time.Moment;
import dev.millrace.model.ErrorStream.Reason;
import dev.millrace.model.Micros;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Stage;
import dev.millrace.runtime.ProjectStatus;
import dev.millrace.runtime.ProjectStatus.InputStatus;
import dev.millrace.runtime.ProjectStatus.OutputStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The latest report of each task of a project that runs on this node. */
public final class TaskReports {
  private record TaskKey(int stage, int task) {}

  private final Plan plan;
  private final int plannedTasks;
  private final Map<TaskKey, TaskReport> reports = new ConcurrentHashMap<>();
  private final Set<String> warnings = new ConcurrentSkipListSet<>();
  private final AtomicInteger starts = new AtomicInteger();

  public TaskReports(Plan plan) {
    this.plan = plan;
    plannedTasks = plan.stages().stream().mapToInt(Stage::tasks).sum();
  }

  public void started() {
    starts.incrementAndGet();
  }

  public void post(int task, TaskReport report) {
    reports.put(new TaskKey(report.stage(), task), report);
  }

  public void stopped(int stage, int task) {
    reports.remove(new TaskKey(stage, task));
  }

  public void warn(String warning) {
    warnings.add(warning);
  }

  public ProjectStatus status(ProjectStatus.State state, @Nullable String failure) {
    List<TaskReport> all = List.copyOf(reports.values());
    Map<Counts.Key, Long> counts = new HashMap<>();
    all.forEach(report -> report.counts().forEach((key, n) -> counts.merge(key, n, Long::sum)));
    Map<String, Long> rejected = new LinkedHashMap<>();
    for (Reason reason : Reason.values()) {
      rejected.put(reason.word(), Counts.total(counts, reason));
    }
    List<OutputStatus> outputs = new ArrayList<>();
    for (Operator.Sink sink : plan.program().operators(Operator.Sink.class)) {
      String stream = sink.source().channel();
      outputs.add(new OutputStatus(stream, sink.topic(), count(counts, Measure.WRITTEN, stream)));
    }
    long clock =
        all.stream().mapToLong(report -> report.mark().time()).min().orElse(Long.MIN_VALUE);
    return new ProjectStatus(
        state,
        failure,
        clock == Long.MIN_VALUE ? null : Micros.toInstant(clock),
        inputs(all, counts),
        outputs,
        rejected,
        all.size(),
        plannedTasks,
        starts.get(),
        List.copyOf(warnings));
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

  private List<InputStatus> inputs(List<TaskReport> all, Map<Counts.Key, Long> counts) {
    List<InputStatus> inputs = new ArrayList<>();
    for (int index = 0; index < plan.program().inputs().size(); index++) {
      Input input = plan.program().inputs().get(index);
      String name = input.name();
      int stage = index;
      if (!name.equals(Input.CLOCK)) {
        inputs.add(
            new InputStatus(
                name,
                input.topic(),
                count(counts, Measure.READ, name),
                count(counts, Measure.UNREADABLE, name)
                    + count(counts, Measure.LATE, name)
                    + count(counts, Measure.AHEAD, name),
                count(counts, Measure.TOMBSTONES, name),
                count(counts, Measure.RESTAMPED, name),
                all.stream().filter(r -> r.stage() == stage).mapToLong(TaskReport::lag).sum()));
      }
    }
    return inputs;
  }

  private static long count(Map<Counts.Key, Long> counts, Measure measure, String subject) {
    return counts.getOrDefault(new Counts.Key(measure, subject), 0L);
  }
}
