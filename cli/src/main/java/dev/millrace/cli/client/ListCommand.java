package dev.millrace.cli.client;

import dev.millrace.api.ProjectInfo;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.common.FormatOption;
import dev.millrace.cli.terminal.Format;
import dev.millrace.cli.terminal.Heading;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.model.Column;
import dev.millrace.model.Type;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code millrace list}. */
@Command(name = "list", header = "List the projects.", footer = "  millrace list --format json")
public final class ListCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin private FormatOption format = new FormatOption();

  @Mixin private ServerOption server = new ServerOption();

  public ListCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    List<ProjectInfo> projects = server.client(terminal).list();
    if (projects.isEmpty() && format.on(terminal) == Format.TABLE) {
      terminal.say("There are no projects. `millrace deploy FILE.ccl` creates one.");
      return Exit.DONE;
    }
    List<Column> columns =
        List.of(
            new Column("name", Type.STRING),
            new Column("state", Type.STRING),
            new Column("read", Type.LONG),
            new Column("rejected", Type.LONG),
            new Column("lag", Type.LONG),
            new Column("written", Type.LONG),
            new Column("clock", Type.TIMESTAMP));
    format
        .on(terminal)
        .printer(terminal)
        .printAll(new Heading(null, columns), projects.stream().map(ListCommand::row).toList());
    return Exit.DONE;
  }

  private static List<@Nullable Object> row(ProjectInfo project) {
    return Arrays.asList(
        project.name(),
        project.state(),
        project.inputs().stream().mapToLong(ProjectInfo.Input::read).sum(),
        project.inputs().stream().mapToLong(ProjectInfo.Input::rejected).sum(),
        project.inputs().stream().mapToLong(ProjectInfo.Input::lag).sum(),
        project.outputs().stream().mapToLong(ProjectInfo.Output::written).sum(),
        project.clock());
  }
}
