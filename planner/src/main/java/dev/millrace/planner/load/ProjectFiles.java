package dev.millrace.planner.load;

import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.parser.Script;
import dev.millrace.parser.SourceFile;
import dev.millrace.parser.TextLimits;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Statement;
import dev.millrace.planner.bind.Problems;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The statements of a project, each import in its place. It knows only the texts it is given. */
public final class ProjectFiles {
  private static final int SHOWN_OF_FIRST_LINE = 200;

  private final String main;
  private final Map<String, String> texts;
  private final TextLimits limits;
  private final Problems problems;
  private final Set<String> lostDestinations = new HashSet<>();
  private final List<Statement> statements = new ArrayList<>();

  /** Throws {@link RefusedException} if the texts are too large or a declaration is unreadable. */
  public ProjectFiles(
      String main, Map<String, String> texts, TextLimits limits, Problems problems) {
    this.main = main;
    this.texts = texts;
    this.limits = limits;
    this.problems = problems;
    checkSize(start(), texts.values(), limits);
    Map<String, SourceFile> files = lexAll();
    Set<String> relations = new HashSet<>();
    files.values().forEach(file -> relations.addAll(file.relations()));
    Map<String, Script> scripts = new HashMap<>();
    files.forEach((name, file) -> scripts.put(name, file.parse(relations)));
    for (Script script : scripts.values()) {
      script.errors().forEach(problems::add);
      lostDestinations.addAll(script.lostDestinations());
    }
    if (!files.keySet().containsAll(imported(files))
        || scripts.values().stream().anyMatch(Script::lostDeclarations)) {
      throw problems.refusal();
    }
    splice(scripts);
  }

  /** Refuses texts that together are larger than a program may be. */
  public static void checkSize(Span span, Collection<String> texts, TextLimits limits) {
    if (texts.stream().mapToLong(String::length).sum() > limits.programBytes()
        || texts.stream().mapToLong(text -> text.getBytes(StandardCharsets.UTF_8).length).sum()
            > limits.programBytes()) {
      throw new RefusedException(List.of(tooLarge(span, limits)));
    }
  }

  /** The first character of a file. */
  public static Span start(String file, String text) {
    String head = text.substring(0, Math.min(text.length(), SHOWN_OF_FIRST_LINE));
    return new Span(file, 1, 1, 1, head.lines().findFirst().orElse(""));
  }

  static Diagnostic tooLarge(Span span, TextLimits limits) {
    return Diagnostic.error(
        "limit",
        span,
        "the program is too large: the limit `program-bytes` is " + limits.programBytes(),
        "split it into several projects, and put long lists of values in a REFERENCE stream");
  }

  /** Where to report what is wrong with the project as a whole. */
  public Span start() {
    return start(main, texts.getOrDefault(main, ""));
  }

  public List<Statement> statements() {
    return statements;
  }

  /** Whether a statement with a syntax error would have fed the stream. */
  public boolean isLostDestination(Name name) {
    return lostDestinations.contains(name.key());
  }

  /** The columns of a {@code .ccs} file, and the schemas that it inherits from. */
  public Statement.CreateSchema schemaIn(Name reference) {
    String name = FileNames.resolve(reference, main);
    return SchemaFile.read(reference, name, text(reference, name), limits, problems);
  }

  private String text(Name reference, String name) {
    boolean shipped = Libraries.isLibrary(name) && !name.equals(main);
    String text = shipped ? Libraries.text(name) : texts.get(name);
    if (text == null && shipped) {
      throw problems.reject(
          "unknown-file",
          reference.span(),
          "there is no library " + name,
          "the libraries are " + Problems.list(Libraries.NAMES));
    }
    if (text == null) {
      throw problems.reject(
          "unknown-file",
          reference.span(),
          "there is no file " + name,
          Problems.suggest(
              name,
              new TreeSet<>(texts.keySet()),
              "a file is found from the folder of the file that names it, and is deployed together with the program"));
    }
    return text;
  }

  private List<String> imported(Map<String, SourceFile> files) {
    return files.values().stream()
        .flatMap(file -> file.imports().stream())
        .map(name -> FileNames.resolve(name, main))
        .toList();
  }

  private Map<String, SourceFile> lexAll() {
    Map<String, SourceFile> files = new LinkedHashMap<>();
    Deque<Name> pending = new ArrayDeque<>(List.of(new Name(main, start())));
    int count = 0;
    while (!pending.isEmpty()) {
      Name reference = pending.remove();
      String name = files.isEmpty() ? main : FileNames.resolve(reference, main);
      if (files.containsKey(name)
          || !problems.attempt(
              () -> files.put(name, new SourceFile(name, text(reference, name), limits)))) {
        continue;
      }
      SourceFile file = Objects.requireNonNull(files.get(name));
      if (count + file.statementCount() > limits.statements()) {
        problems.report(
            "limit",
            file.startOfStatement(limits.statements() - count),
            "the program has too many statements: the limit `statements` is " + limits.statements(),
            "split it into several projects");
        throw problems.refusal();
      }
      count += file.statementCount();
      pending.addAll(file.imports());
    }
    return files;
  }

  /** A file counts once, where it is first imported. */
  private void splice(Map<String, Script> unread) {
    Deque<Statement> pending = new ArrayDeque<>();
    pushFile(unread.remove(main), pending);
    while (!pending.isEmpty()) {
      Statement statement = pending.pop();
      if (statement instanceof Statement.Import imported) {
        pushFile(unread.remove(FileNames.resolve(imported.file(), main)), pending);
      } else {
        statements.add(statement);
      }
    }
  }

  private static void pushFile(@Nullable Script script, Deque<Statement> pending) {
    List<Statement> own = script == null ? List.of() : script.statements();
    for (int i = own.size() - 1; i >= 0; i--) {
      pending.push(own.get(i));
    }
  }
}
