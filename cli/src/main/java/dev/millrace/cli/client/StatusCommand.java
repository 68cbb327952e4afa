package dev.millrace.cli.client;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.api.ProjectInfo;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.FormatOption;
import dev.millrace.cli.terminal.Format;
import dev.millrace.cli.terminal.Heading;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.model.Column;
import dev.millrace.model.Type;
import dev.millrace.model.status.Diagnosis;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code millrace status}. */
@Command(
    name = "status",
    header = "Show a project's state, clock, counts and lag, and what its results wait for.",
    footer = {"  millrace status trades", "  millrace status trades --format json | jq .rejected"})
public final class StatusCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Parameters(paramLabel = "PROJECT", description = "The project's name.")
  private String name = "";

  @Mixin private FormatOption format = new FormatOption();

  @Mixin private ServerOption server = new ServerOption();

  public StatusCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws JsonProcessingException {
    ProjectInfo project = server.client(terminal).status(name);
    switch (format.on(terminal)) {
      case JSON -> terminal.print(new ObjectMapper().writeValueAsString(project));
      case CSV, SPREADSHEET -> streams(project, format.on(terminal));
      case TABLE -> {
        facts(project);
        terminal.print("");
        streams(project, Format.TABLE);
        AdapterPrinter.print(project.diagnosis().adapters(), terminal);
        DiagnosisPrinter.print(project.diagnosis(), terminal);
      }
    }
    return Exit.DONE;
  }

  private void facts(ProjectInfo project) {
    fact("project", project.name() + ", deployed " + project.deployedAt());
    fact("state", project.state());
    if (project.failure() != null) {
      fact("failure", project.failure());
    }
    if (project.restarts() > 0) {
      fact("restarts", Integer.toString(project.restarts()));
    }
    Diagnosis diagnosis = project.diagnosis();
    fact(
        "tasks",
        "%d of %d, with %s of state"
            .formatted(
                project.tasks(),
                project.plannedTasks(),
                DiagnosisPrinter.size(diagnosis.stateBytes())));
    Diagnosis.Partition held = diagnosis.heldBy();
    String holder =
        held == null || project.clock() == null
            ? ""
            : ", held by partition %d of %s".formatted(held.partition(), held.stream());
    fact("clock", Objects.requireNonNullElse(project.clock(), "not started") + holder);
    diagnosis.waiting().forEach(sentence -> fact("waiting", sentence));
    List<String> errors = new ArrayList<>();
    project
        .rejected()
        .forEach(
            (reason, count) -> {
              if (count > 0) {
                errors.add(count + " " + reason);
              }
            });
    String see = "; see `millrace consume " + project.name() + ".ERRORS --from-beginning`";
    fact("errors", errors.isEmpty() ? "none" : String.join(", ", errors) + see);
    if (!project.windows().isEmpty()) {
      fact(
          "windows",
          String.join(", ", project.windows().stream().map(ProjectInfo.Window::name).toList()));
    }
    for (ProjectInfo.Input input : project.inputs()) {
      if (input.tombstones() > 0) {
        fact(
            "skipped",
            Terminal.count(input.tombstones(), "record")
                + " of "
                + input.stream()
                + " had no value");
      }
      if (input.restamped() > 0) {
        fact("restamped", Terminal.count(input.restamped(), "late row") + " of " + input.stream());
      }
    }
    project.warnings().forEach(warning -> fact("warning", warning));
  }

  private void fact(String label, String value) {
    terminal.print("%-10s%s".formatted(label, Terminal.oneLine(value)));
  }

  private void streams(ProjectInfo project, Format shown) {
    List<Column> columns =
        List.of(
            new Column("stream", Type.STRING),
            new Column("kind", Type.STRING),
            new Column("topic", Type.STRING),
            new Column("rows", Type.LONG),
            new Column("rejected", Type.LONG),
            new Column("lag", Type.LONG));
    List<List<Object>> rows = new ArrayList<>();
    for (ProjectInfo.Input input : project.inputs()) {
      rows.add(
          List.of(
              input.stream(), "input", input.topic(), input.read(), input.rejected(), input.lag()));
    }
    for (ProjectInfo.Output output : project.outputs()) {
      rows.add(List.of(output.stream(), "output", output.topic(), output.written(), "", ""));
    }
    shown.printer(terminal).printAll(new Heading(null, columns), rows);
  }
}
