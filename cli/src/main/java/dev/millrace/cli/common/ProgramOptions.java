package dev.millrace.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.terminal.Terminal;
import dev.millrace.connectors.file.TextStreams;
import dev.millrace.parser.TextLimits;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.server.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say which program a command works on. */
public final class ProgramOptions {
  @Parameters(index = "0", arity = "0..1", paramLabel = "FILE.ccl", description = "The program.")
  private @Nullable String file;

  @Option(
      names = "-e",
      paramLabel = "TEXT",
      description = "The program's text, in place of a file.")
  private @Nullable String text;

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "Sets a parameter. Repeatable.")
  private List<String> parameters = new ArrayList<>();

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Settings, for the limits in them.")
  private @Nullable Path config;

  public Settings settings() {
    return Settings.read(config, System.getenv());
  }

  /** The file's name without its extension, or null if there is no file. */
  public @Nullable String stem() {
    if (file == null || file.equals(InputFile.STDIN)) {
      return null;
    }
    return String.valueOf(Path.of(file).getFileName()).replaceFirst("\\.[^.]*$", "");
  }

  public boolean readsStdin() {
    return InputFile.STDIN.equals(file);
  }

  /** The program, under a name that will do where nothing is deployed. */
  public ProjectText read(Terminal terminal) {
    String stem = Objects.requireNonNullElse(stem(), "").replaceAll("[^A-Za-z0-9_-]", "_");
    return read(stem.isEmpty() ? "main" : stem.substring(0, Math.min(64, stem.length())), terminal);
  }

  /** The program and the files that it imports. */
  public ProjectText read(String name, Terminal terminal) {
    if (text != null && file != null) {
      throw CommandFailure.usage("give a program's file or -e TEXT, not both");
    }
    TextLimits limits = settings().textLimits();
    Path here = Path.of("");
    if (text != null) {
      return Compiler.gather(name, "<text>", text, here, parameters(), limits);
    }
    if (file == null) {
      throw CommandFailure.usage("name a program's file, or give its text with -e");
    }
    return Compiler.gather(
        name,
        InputFile.nameOf(file),
        contents(file, terminal, limits.programBytes()),
        Objects.requireNonNullElse(Path.of(file).getParent(), here),
        parameters(),
        limits);
  }

  private Map<String, String> parameters() {
    Map<String, String> values = new LinkedHashMap<>();
    for (String pair : parameters) {
      int equals = pair.indexOf('=');
      if (equals < 1) {
        throw CommandFailure.usage("--param takes NAME=VALUE, not '" + pair + "'");
      }
      values.put(pair.substring(0, equals), pair.substring(equals + 1));
    }
    return values;
  }

  private static String contents(String path, Terminal terminal, int limit) {
    try (InputStream in = TextStreams.utf8(InputFile.open(path, terminal))) {
      byte[] bytes = in.readNBytes(limit + 1);
      if (bytes.length > limit) {
        throw CommandFailure.wrong(
            "%s is larger than %d bytes, the limit program-bytes"
                .formatted(InputFile.nameOf(path), limit));
      }
      String contents = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return contents.startsWith("\uFEFF") ? contents.substring(1) : contents;
    } catch (IOException e) {
      throw CommandFailure.cannotRead(InputFile.nameOf(path), e);
    }
  }
}
