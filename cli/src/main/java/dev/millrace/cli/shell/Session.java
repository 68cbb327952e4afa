package dev.millrace.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.MillraceClient;
import dev.millrace.api.ProjectInfo;
import dev.millrace.api.Sent;
import dev.millrace.api.Snapshot;
import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.terminal.Format;
import dev.millrace.cli.terminal.Heading;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.model.Column;
import dev.millrace.model.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jline.reader.impl.DefaultParser;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** What the shell remembers between statements, and what each statement does. */
final class Session {
  static final List<String> OWN_WORDS =
      List.of("SELECT", "SHOW", "DESCRIBE", "USE", "SEND", "SET", "HELP", "EXIT");

  /** These run until the process ends, or take over the terminal. */
  private static final Set<String> NOT_IN_SHELL = Set.of("server", "broker", "demo", "shell");

  private static final Set<String> ABOUT_THE_PROJECT = Set.of("status", "errors");
  private static final String HELP =
      """
      USE project                    Choose the project
      SHOW PROJECTS|STREAMS|WINDOWS  List them
      DESCRIBE [name]                The columns of a stream or a window; alone, the project's status
      SELECT ... FROM window ...;    A snapshot query
      SELECT ... FROM stream ...;    A continuous query, which prints rows until Ctrl-C
      SEND stream {"column": 1}      Send one row
      SET FROM BEGINNING|NOW         Where continuous queries begin. Default: NOW
      SET FORMAT TABLE|JSON|CSV      How rows are printed
      HELP [command], EXIT           Ctrl-D exits too, and Tab completes

      Commands work as they do outside: %s""";

  private final MillraceClient client;
  private final Map<String, String> environment;
  private final Commands commands;
  private final Map<String, CommandSpec> specs;
  private volatile @Nullable String project;
  private volatile @Nullable Format format;
  private volatile boolean fromBeginning;
  private volatile boolean ended;

  Session(MillraceClient client, Map<String, String> environment, Commands commands) {
    this.client = client;
    this.environment = environment;
    this.commands = commands;
    specs = commands.all();
  }

  MillraceClient client() {
    return client;
  }

  @Nullable CommandSpec spec(String command) {
    return specs.get(command);
  }

  List<String> commandNames() {
    return specs.keySet().stream().filter(name -> !NOT_IN_SHELL.contains(name)).toList();
  }

  @Nullable String project() {
    return project;
  }

  boolean hasEnded() {
    return ended;
  }

  void use(String name) {
    project = client.describe(name).name();
  }

  /** Runs statements up to the first that fails, and gives its exit code. */
  int execute(String text, Terminal terminal) {
    for (String rest = text; !ended && !Tokens.significant(rest).isEmpty(); ) {
      int end = Tokens.endOfFirst(rest);
      String statement = rest.substring(Tokens.significant(rest).get(0).start(), end).strip();
      rest = rest.substring(end);
      try {
        int exitCode = dispatch(statement.replaceFirst("\\s*;$", ""), terminal);
        terminal.flush();
        if (exitCode != Exit.DONE) {
          return exitCode;
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return Exit.DONE;
      } catch (RuntimeException | VirtualMachineError e) {
        return commands.report(e, terminal);
      }
    }
    return Exit.DONE;
  }

  private int dispatch(String statement, Terminal terminal) throws InterruptedException {
    if (Tokens.isQuery(statement)) {
      select(statement, terminal);
      return Exit.DONE;
    }
    String[] words = statement.split("\\s+", 2);
    String rest = words.length == 2 ? words[1] : "";
    switch (words[0].toUpperCase(Locale.ROOT)) {
      case "" -> {}
      case "EXIT", "QUIT" -> ended = true;
      case "USE" -> use(argument(rest, "USE project"));
      case "SET" -> set(rest.toUpperCase(Locale.ROOT).replaceAll("[\\s=]+", " "));
      case "SEND" -> send(rest, terminal);
      case "SHOW" -> {
        return show(rest.toUpperCase(Locale.ROOT), terminal);
      }
      case "DESCRIBE", "DESC" -> {
        return describe(rest, terminal);
      }
      case "HELP", "?" -> {
        if (commandNames().contains(rest)) {
          return command(rest + " --help", terminal);
        }
        terminal.print(HELP.formatted(String.join(", ", commandNames())));
      }
      default -> {
        return command(statement, terminal);
      }
    }
    return Exit.DONE;
  }

  private void select(String sql, Terminal terminal) throws InterruptedException {
    String name = chosenProject();
    List<Relation> all = Relation.of(client.describe(name));
    List<Relation> streams = all.stream().filter(Relation::isStream).toList();
    List<String> windows =
        all.stream().filter(each -> !each.isStream()).map(Relation::name).toList();
    boolean readsWindow = Tokens.readsFrom(sql, windows);
    if (readsWindow && Tokens.readsFrom(sql, streams.stream().map(Relation::name).toList())) {
      throw CommandFailure.wrong(
          "in the shell a query reads either windows or streams; deploy one that joins both");
    }
    if (readsWindow || Tokens.significant(sql).stream().noneMatch(token -> token.is("FROM"))) {
      Snapshot answer = client.query(name, sql, List.of());
      format(terminal)
          .printer(terminal)
          .printAll(new Heading(null, answer.columns()), answer.rows());
      terminal.flush();
      if (terminal.interactive()) {
        terminal.say("(" + Terminal.count(answer.rows().size(), "row") + ")");
      }
    } else {
      new LiveQuery(sql, streams, format(terminal).printer(terminal), terminal)
          .run(client, name, fromBeginning);
    }
  }

  private int show(String what, Terminal terminal) {
    if (what.equals("PROJECTS")) {
      return command("list --format " + format(terminal), terminal);
    }
    if (!what.equals("STREAMS") && !what.equals("WINDOWS")) {
      throw CommandFailure.usage("write SHOW PROJECTS, SHOW STREAMS or SHOW WINDOWS");
    }
    List<List<Object>> rows = new ArrayList<>();
    for (Relation each : Relation.of(client.describe(chosenProject()))) {
      if (each.isStream() == what.equals("STREAMS")) {
        List<String> columns = each.columns().stream().map(Column::name).toList();
        rows.add(
            List.of(
                each.name(),
                each.kind().name().toLowerCase(Locale.ROOT),
                String.join(", ", columns),
                each.topic()));
      }
    }
    List<String> names = List.of("name", "kind", "columns", "topic");
    table(what.equals("STREAMS") ? names : names.subList(0, 3), rows, terminal);
    return Exit.DONE;
  }

  private int describe(String name, Terminal terminal) {
    String chosen = chosenProject();
    List<Relation> all = Relation.of(client.describe(chosen));
    String wanted = name.replace("`", "");
    Relation found =
        all.stream().filter(each -> each.name().equalsIgnoreCase(wanted)).findFirst().orElse(null);
    if (found == null && (wanted.isEmpty() || wanted.equals(chosen))) {
      return command("status --format " + format(terminal) + " " + chosen, terminal);
    }
    if (found == null) {
      throw CommandFailure.wrong(
          "%s has no stream or window '%s'; it has %s"
              .formatted(
                  chosen, wanted, String.join(", ", all.stream().map(Relation::name).toList())));
    }
    table(
        List.of("column", "type"),
        found.columns().stream()
            .map(each -> List.<Object>of(each.name(), each.type().name()))
            .toList(),
        terminal);
    return Exit.DONE;
  }

  private void send(String rest, Terminal terminal) {
    String[] parts = rest.split("\\s+", 2);
    String row = argument(parts.length == 2 ? parts[1] : "", "SEND stream {\"column\": 1}");
    Sent sent = client.produce(chosenProject(), parts[0].replace("`", ""), row.getBytes(UTF_8));
    sent.problems().forEach(problem -> terminal.say("warning: " + problem.detail()));
    terminal.say("Sent " + Terminal.count(sent.sent(), "row") + ".");
  }

  private void set(String setting) {
    switch (setting) {
      case "FROM BEGINNING", "FROM NOW" -> fromBeginning = setting.equals("FROM BEGINNING");
      default ->
          format =
              Arrays.stream(Format.values())
                  .filter(each -> setting.equals("FORMAT " + each))
                  .findFirst()
                  .orElseThrow(
                      () ->
                          CommandFailure.usage(
                              "write SET FROM BEGINNING|NOW, or SET FORMAT TABLE|JSON|CSV"));
    }
  }

  private int command(String line, Terminal terminal) {
    List<String> words = new ArrayList<>(new DefaultParser().parse(line, 0).words());
    String name = words.get(0).toLowerCase(Locale.ROOT);
    if (NOT_IN_SHELL.contains(name)) {
      throw CommandFailure.usage("run `millrace " + name + "` outside the shell");
    }
    if (!specs.containsKey(name)) {
      boolean declares = Set.of("create", "insert").contains(name);
      throw CommandFailure.usage(
          declares
              ? "to change a project, edit its file and run: deploy FILE.ccl"
              : "unknown statement '" + words.get(0) + "'; HELP lists them");
    }
    words.set(0, name);
    String chosen = project;
    if (words.size() == 1 && ABOUT_THE_PROJECT.contains(name) && chosen != null) {
      words.add(chosen);
    }
    return commands.run(terminal.withoutInput(environment), words.toArray(String[]::new));
  }

  /** With no USE, the only project will do. */
  private String chosenProject() {
    String chosen = project;
    if (chosen == null) {
      List<String> names = client.list().stream().map(ProjectInfo::name).toList();
      if (names.size() != 1) {
        throw CommandFailure.wrong(
            names.isEmpty()
                ? "there are no projects; create one with: deploy FILE.ccl"
                : "choose a project with USE; there are " + String.join(", ", names));
      }
      chosen = names.get(0);
      project = chosen;
    }
    return chosen;
  }

  private void table(List<String> names, List<List<Object>> rows, Terminal terminal) {
    List<Column> columns = names.stream().map(name -> new Column(name, Type.STRING)).toList();
    format(terminal)
        .printer(terminal)
        .printAll(
            new Heading(null, columns),
            rows.stream().map(row -> row.subList(0, names.size())).toList());
  }

  private Format format(Terminal terminal) {
    Format chosen = format;
    return chosen != null ? chosen : terminal.interactive() ? Format.TABLE : Format.JSON;
  }

  private static String argument(String text, String form) {
    if (text.isEmpty()) {
      throw CommandFailure.usage("write " + form);
    }
    return text;
  }
}
