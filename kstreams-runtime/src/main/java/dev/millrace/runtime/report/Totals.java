package dev.millrace.runtime.report;

import dev.millrace.engine.task.Counts.Measure;
import dev.millrace.model.ErrorStream.Reason;
import dev.millrace.model.Micros;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Stage;
import dev.millrace.model.status.Diagnosis;
import dev.millrace.runtime.report.ProjectStatus.InputStatus;
import dev.millrace.runtime.report.ProjectStatus.OutputStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adds up the figures of tasks: those of one node, or of all. */
public final class Totals {
  private final Plan plan;

  /** By stage and number. */
  private final Map<String, Map<Integer, TaskFigures>> tasks = new HashMap<>();

  /** By measure and subject. */
  private final Map<String, Map<String, Long>> counts = new HashMap<>();

  /** A task that is moving may be reported by two nodes, and counts once. */
  public Totals(Plan plan, Collection<TaskFigures> figures) {
    this.plan = plan;
    plan.stages().forEach(stage -> tasks.put(stage.id(), new TreeMap<>()));
    for (TaskFigures task : figures) {
      Map<Integer, TaskFigures> ofStage = tasks.get(task.stage());
      if (ofStage != null) {
        ofStage.merge(task.task(), task, (one, other) -> one.mark() >= other.mark() ? one : other);
      }
    }
    all().forEach(task -> add(task.counts()));
  }

  public int tasks() {
    return all().size();
  }

  public int tasks(String stage) {
    return tasks.getOrDefault(stage, Map.of()).size();
  }

  public int plannedTasks() {
    return plan.stages().stream().mapToInt(Stage::tasks).sum();
  }

  /** How far all the tasks have got; null until the clock has started. */
  public @Nullable Instant clock() {
    return instant(leastMark(all()));
  }

  /** The time of the newest row that any input partition has accepted. */
  public @Nullable Instant newestRow() {
    return instant(all().stream().mapToLong(TaskFigures::newest).max().orElse(TaskFigures.NO_TIME));
  }

  public long stateBytes() {
    return all().stream().mapToLong(TaskFigures::stateBytes).sum();
  }

  /** By reason, each present even if zero. */
  public Map<String, Long> rejected() {
    Map<String, Long> rejected = new LinkedHashMap<>();
    for (Reason reason : Reason.values()) {
      var bySubject = counts.getOrDefault(reason.name(), Map.of());
      rejected.put(reason.word(), bySubject.values().stream().mapToLong(Long::longValue).sum());
    }
    return rejected;
  }

  public List<InputStatus> inputs() {
    List<InputStatus> inputs = new ArrayList<>();
    for (int index = 0; index < plan.program().inputs().size(); index++) {
      Input input = plan.program().inputs().get(index);
      String name = input.name();
      if (!name.equals(Input.CLOCK)) {
        inputs.add(
            new InputStatus(
                name,
                input.topic(),
                count(Measure.READ, name),
                count(Measure.UNREADABLE, name)
                    + count(Measure.LATE, name)
                    + count(Measure.AHEAD, name),
                count(Measure.TOMBSTONES, name),
                count(Measure.RESTAMPED, name),
                of(plan.stages().get(index)).stream().mapToLong(TaskFigures::lag).sum()));
      }
    }
    return inputs;
  }

  public List<OutputStatus> outputs() {
    List<OutputStatus> outputs = new ArrayList<>();
    for (Operator.Sink sink : plan.program().operators(Operator.Sink.class)) {
      String stream = sink.source().channel();
      outputs.add(new OutputStatus(stream, sink.topic(), count(Measure.WRITTEN, stream)));
    }
    return outputs;
  }

  public List<Diagnosis.Stage> stages() {
    return plan.stages().stream()
        .map(
            stage ->
                new Diagnosis.Stage(
                    stage.id(),
                    of(stage).size(),
                    stage.tasks(),
                    text(leastMark(of(stage))),
                    of(stage).stream().mapToLong(TaskFigures::stateBytes).sum()))
        .toList();
  }

  public List<Diagnosis.Statement> statements() {
    Map<String, LongSummaryStatistics> timers = new HashMap<>();
    for (TaskFigures task : all()) {
      task.timers()
          .forEach(
              timer ->
                  timers
                      .computeIfAbsent(timer.operator(), id -> new LongSummaryStatistics())
                      .accept(timer.time()));
    }
    List<Diagnosis.Statement> statements = new ArrayList<>();
    new Statements(plan.program())
        .byDestination()
        .forEach((into, operators) -> statements.add(statement(into, operators, timers)));
    return statements;
  }

  /** The input partition with the least promise. Of equals, the one that is furthest behind. */
  public Diagnosis.@Nullable Partition heldBy() {
    record Candidate(Input input, TaskFigures task) {}
    List<Candidate> candidates = new ArrayList<>();
    for (int index = 0; index < plan.program().inputs().size(); index++) {
      Input input = plan.program().inputs().get(index);
      for (TaskFigures task : of(plan.stages().get(index))) {
        // A REFERENCE partition that has been read only follows the clock.
        boolean follows = input.timing().stamp() == Input.Stamp.NONE && task.lag() == 0;
        if (!follows && !input.name().equals(Input.CLOCK)) {
          candidates.add(new Candidate(input, task));
        }
      }
    }
    return candidates.stream()
        .min(
            Comparator.comparingLong((Candidate each) -> each.task().promise())
                .thenComparingLong(each -> -each.task().lag())
                .thenComparingLong(each -> each.task().newest()))
        .map(
            least ->
                new Diagnosis.Partition(
                    least.input().name(),
                    least.input().topic(),
                    least.task().task(),
                    text(least.task().promise()),
                    text(least.task().newest()),
                    least.task().lag()))
        .orElse(null);
  }

  /** Adds counts that belong to none of the tasks. */
  void add(List<TaskFigures.Count> more) {
    for (TaskFigures.Count count : more) {
      counts
          .computeIfAbsent(count.measure(), measure -> new HashMap<>())
          .merge(count.subject(), count.value(), Long::sum);
    }
  }

  private Diagnosis.Statement statement(
      String into, List<String> operators, Map<String, LongSummaryStatistics> timers) {
    long in = 0;
    long rejected = 0;
    LongSummaryStatistics set = new LongSummaryStatistics();
    for (String operator : operators) {
      in += count(Measure.OFFERED, operator);
      rejected += count(Measure.EXPRESSION, operator) + count(Measure.LIMIT, operator);
      set.combine(timers.getOrDefault(operator, new LongSummaryStatistics()));
    }
    return new Diagnosis.Statement(
        into,
        in,
        count(Measure.PUBLISHED, into),
        rejected,
        (int) set.getCount(),
        set.getCount() == 0 ? null : text(set.getMin()));
  }

  private long count(Measure measure, String subject) {
    return counts.getOrDefault(measure.name(), Map.of()).getOrDefault(subject, 0L);
  }

  private Collection<TaskFigures> of(Stage stage) {
    return tasks.getOrDefault(stage.id(), Map.of()).values();
  }

  private List<TaskFigures> all() {
    return tasks.values().stream().flatMap(ofStage -> ofStage.values().stream()).toList();
  }

  private static long leastMark(Collection<TaskFigures> some) {
    return some.stream().mapToLong(TaskFigures::mark).min().orElse(TaskFigures.NO_TIME);
  }

  private static @Nullable Instant instant(long micros) {
    return micros == TaskFigures.NO_TIME ? null : Micros.toInstant(micros);
  }

  private static @Nullable String text(long micros) {
    Instant time = instant(micros);
    return time == null ? null : time.toString();
  }
}
