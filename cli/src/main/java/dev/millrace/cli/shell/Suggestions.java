package dev.millrace.cli.shell;

import dev.millrace.api.ProjectInfo;
import dev.millrace.api.RequestException;
import dev.millrace.model.Column;
import dev.millrace.parser.Keywords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jline.builtins.Completers.FilesCompleter;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** What Tab offers: statements, commands, options, files, and the names that the node knows. */
final class Suggestions implements Completer {
  private final Session session;
  private @Nullable List<Relation> relations;

  Suggestions(Session session) {
    this.session = session;
  }

  /** Makes the next Tab ask the node again. */
  void forget() {
    relations = null;
  }

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    String first = line.words().get(0);
    CommandSpec command = session.spec(first.toLowerCase(Locale.ROOT));
    Collection<String> words;
    if (line.wordIndex() == 0) {
      words = Stream.concat(Session.OWN_WORDS.stream(), session.commandNames().stream()).toList();
    } else if (command == null) {
      words = inStatement(first.toUpperCase(Locale.ROOT), line);
    } else if (line.word().startsWith("-")) {
      words = command.optionsMap().keySet();
    } else if (line.wordIndex() == 1 && CompletionScripts.takesProject(command)) {
      boolean stream = command.positionalParameters().get(0).paramLabel().contains(".");
      words =
          stream
              ? names(Relation::isStream).stream()
                  .map(name -> session.project() + "." + name)
                  .toList()
              : projects();
    } else {
      new FilesCompleter(Path.of("").toAbsolutePath()).complete(reader, line, candidates);
      return;
    }
    words.stream().distinct().forEach(word -> candidates.add(new Candidate(word)));
  }

  private List<String> inStatement(String first, ParsedLine line) {
    String before = line.words().get(line.wordIndex() - 1).toUpperCase(Locale.ROOT);
    return switch (first) {
      case "USE" -> projects();
      case "SHOW" -> List.of("PROJECTS", "STREAMS", "WINDOWS");
      case "HELP" -> session.commandNames();
      case "DESCRIBE", "DESC" -> names(any -> true);
      case "SEND" -> names(each -> each.kind() == Relation.Kind.INPUT);
      case "SET" ->
          switch (before) {
            case "FROM" -> List.of("BEGINNING", "NOW");
            case "FORMAT" -> List.of("TABLE", "JSON", "CSV");
            default -> List.of("FROM", "FORMAT");
          };
      default ->
          before.equals("FROM") || before.equals("JOIN") ? names(any -> true) : inQuery(line);
    };
  }

  /** The columns of what the query reads, or of everything while it has no FROM. */
  private List<String> inQuery(ParsedLine line) {
    List<Relation> read =
        relations().stream()
            .filter(each -> Tokens.readsFrom(line.line(), List.of(each.name())))
            .toList();
    String qualifier = line.word().substring(0, line.word().lastIndexOf('.') + 1);
    List<String> words = new ArrayList<>();
    for (Relation relation : read.isEmpty() ? relations() : read) {
      relation.columns().stream()
          .map(Column::name)
          .forEach(name -> words.add(qualifier + spelled(name)));
    }
    if (qualifier.isEmpty() && !line.word().isEmpty()) {
      words.addAll(names(any -> true));
      words.addAll(Keywords.TYPES.keySet());
    }
    return words;
  }

  private List<String> names(Predicate<Relation> which) {
    return relations().stream().filter(which).map(each -> spelled(each.name())).toList();
  }

  private List<String> projects() {
    return orNone(() -> session.client().list().stream().map(ProjectInfo::name).toList());
  }

  private List<Relation> relations() {
    if (relations == null) {
      String project = session.project();
      relations =
          project == null
              ? List.of()
              : orNone(() -> Relation.of(session.client().describe(project)));
    }
    return relations;
  }

  /** Names come from whoever deployed the project, and must not steer the terminal. */
  private static String spelled(String name) {
    return name.matches("[\\p{L}_][\\p{L}\\p{N}_]*")
        ? name
        : Tokens.quoted(name.replaceAll("\\p{C}", "?"));
  }

  /** The statement itself will say what is wrong. */
  private static <T> List<T> orNone(Supplier<List<T>> question) {
    try {
      return question.get();
    } catch (RequestException e) {
      return List.of();
    }
  }
}
