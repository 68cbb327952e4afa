package dev.millrace.server.http;

import dev.millrace.model.Column;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.model.plan.Stage;
import dev.millrace.runtime.ProjectStatus;
import dev.millrace.runtime.ProjectStatus.InputStatus;
import dev.millrace.runtime.ProjectStatus.OutputStatus;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.project.HostedProject;
import dev.millrace.server.settings.Secrets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The status of a project in JSON: what its plan declares, and what its tasks have counted. */
record ProjectView(
    String name,
    String state,
    @Nullable String failure,
    int restarts,
    String deployedAt,
    String applicationId,
    int partitions,
    int tasks,
    int plannedTasks,
    int recordBytes,
    @Nullable String clock,
    List<InputView> inputs,
    List<OutputView> outputs,
    List<WindowView> windows,
    String errorTopic,
    Map<String, Long> rejected,
    List<String> warnings) {

  record InputView(
      String stream,
      String topic,
      List<Column> columns,
      long read,
      long rejected,
      long tombstones,
      long restamped,
      long lag) {}

  record OutputView(String stream, String topic, List<Column> columns, long written) {}

  record WindowView(String name, List<Column> columns) {}

  static ProjectView of(HostedProject project, int recordBytes) {
    HostedProject.Standing standing = project.standing();
    Optional<ProjectStatus> counts = Optional.ofNullable(standing.counts());
    Plan plan = planOf(project);
    Program program = plan.program();
    Map<String, Long> rejected = new LinkedHashMap<>();
    for (ErrorStream.Reason reason : ErrorStream.Reason.values()) {
      rejected.put(reason.word(), counts.map(all -> all.rejected().get(reason.word())).orElse(0L));
    }
    return new ProjectView(
        project.entry().name(),
        standing.state().name().toLowerCase(Locale.ROOT),
        standing.failure() == null ? null : Secrets.hide(standing.failure()),
        standing.restarts(),
        project.entry().deployedAt(),
        project.entry().applicationId(),
        plan.partitions(),
        standing.state() == ProjectStatus.State.FAILED
            ? 0
            : counts.map(ProjectStatus::tasks).orElse(0),
        plan.stages().stream().mapToInt(Stage::tasks).sum(),
        recordBytes,
        counts.map(ProjectStatus::clock).map(Object::toString).orElse(null),
        inputs(program, counts.map(ProjectStatus::inputs).orElse(List.of())),
        outputs(program, counts.map(ProjectStatus::outputs).orElse(List.of())),
        program.publicWindows().stream()
            .map(window -> new WindowView(window.window(), columns(program, window)))
            .toList(),
        program.errorTopic(),
        rejected,
        counts.map(ProjectStatus::warnings).orElse(List.of()));
  }

  /** A project whose plan cannot be read is still listed, and its failure says why. */
  static Plan planOf(HostedProject project) {
    try {
      return project.plan();
    } catch (Problem unreadable) {
      String name = project.entry().name();
      return new Plan(
          new Program(
              name, List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), "",
              List.of()),
          List.of(),
          1);
    }
  }

  private static List<InputView> inputs(Program program, List<InputStatus> counted) {
    return program.inputs().stream()
        .filter(input -> !input.name().equals(Input.CLOCK))
        .map(
            input -> {
              InputStatus count =
                  counted.stream()
                      .filter(status -> status.stream().equals(input.name()))
                      .findFirst()
                      .orElse(new InputStatus(input.name(), input.topic(), 0, 0, 0, 0, 0));
              return new InputView(
                  input.name(),
                  input.topic(),
                  input.schema().columns(),
                  count.read(),
                  count.rejected(),
                  count.tombstones(),
                  count.restamped(),
                  count.lag());
            })
        .toList();
  }

  private static List<OutputView> outputs(Program program, List<OutputStatus> counted) {
    return program.operators(Operator.Sink.class).stream()
        .map(
            sink -> {
              String stream = sink.source().channel();
              long written =
                  counted.stream()
                      .filter(status -> status.stream().equals(stream))
                      .mapToLong(OutputStatus::written)
                      .sum();
              return new OutputView(stream, sink.topic(), columns(program, sink), written);
            })
        .toList();
  }

  private static List<Column> columns(Program program, Operator.OfOneSource reader) {
    return program.channel(reader.source().channel()).schema().columns();
  }
}
