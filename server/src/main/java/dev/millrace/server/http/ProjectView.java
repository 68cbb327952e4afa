package dev.millrace.server.http;

import dev.millrace.model.Column;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Mirroring;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Origin;
import dev.millrace.model.plan.Program;
import dev.millrace.model.status.Diagnosis;
import dev.millrace.runtime.report.ProjectStatus.InputStatus;
import dev.millrace.runtime.report.ProjectStatus.OutputStatus;
import dev.millrace.runtime.report.Totals;
import dev.millrace.server.access.Action;
import dev.millrace.server.catalog.Entry;
import dev.millrace.server.status.Overview;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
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
    List<String> warnings,
    Diagnosis diagnosis) {
  static final BiPredicate<Action, String> EVERYTHING = (action, name) -> true;

  record InputView(
      String stream,
      String topic,
      List<Column> columns,
      String format,
      List<Origin> origins,
      @Nullable String timestampColumn,
      @Nullable String timestampFormat,
      boolean reference,
      long read,
      long rejected,
      long tombstones,
      long restamped,
      long lag) {}

  record OutputView(String stream, String topic, List<Column> columns, long written) {}

  record WindowView(String name, List<Column> columns) {}

  /** {@code shown} says which streams and windows are listed, by what one does with each. */
  static ProjectView of(Overview overview, int recordBytes, BiPredicate<Action, String> shown) {
    Entry entry = overview.project().entry();
    Program program = overview.plan().program();
    Totals totals = overview.totals();
    return new ProjectView(
        entry.name(),
        overview.state(),
        overview.failure(),
        overview.restarts(),
        entry.deployedAt(),
        entry.applicationId(),
        overview.plan().partitions(),
        overview.tasks(),
        totals.plannedTasks(),
        recordBytes,
        Objects.toString(totals.clock(), null),
        totals.inputs().stream()
            .filter(
                input ->
                    shown.test(Action.PRODUCE, input.stream())
                        || shown.test(Action.CONSUME, input.stream()))
            .map(input -> view(program, input))
            .toList(),
        totals.outputs().stream()
            .filter(output -> shown.test(Action.CONSUME, output.stream()))
            .map(output -> view(program, output))
            .toList(),
        program.publicWindows().stream()
            .filter(window -> shown.test(Action.QUERY, window.window()))
            .map(window -> new WindowView(window.window(), columns(program, window)))
            .toList(),
        program.errorTopic(),
        totals.rejected(),
        overview.warnings(),
        overview.diagnosis());
  }

  private static InputView view(Program program, InputStatus count) {
    Input input =
        program.inputs().stream()
            .filter(each -> each.name().equals(count.stream()))
            .findFirst()
            .orElseThrow();
    return new InputView(
        input.name(),
        input.topic(),
        input.schema().columns(),
        input.format().word(),
        input.origins(),
        input.timing().column() < 0 ? null : input.schema().column(input.timing().column()).name(),
        input.timing().format(),
        input.timing().stamp() == Input.Stamp.NONE,
        count.read(),
        count.rejected(),
        count.tombstones(),
        count.restamped(),
        count.lag());
  }

  private static OutputView view(Program program, OutputStatus count) {
    List<Column> columns = program.channel(count.stream()).schema().columns();
    return new OutputView(count.stream(), count.topic(), columns, count.written());
  }

  private static List<Column> columns(Program program, Operator.OfOneSource reader) {
    return Mirroring.declared(program.channel(reader.source().channel()).schema()).columns();
  }
}
