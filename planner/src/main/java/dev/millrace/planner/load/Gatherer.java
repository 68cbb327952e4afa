package dev.millrace.planner.load;

import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.parser.SourceFile;
import dev.millrace.parser.TextLimits;
import dev.millrace.parser.ast.Name;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads from the disk the files that a program names, and those that they name. */
public final class Gatherer {
  private Gatherer() {}

  /** The texts by their names. One that is not there is left out, for the compiler to report. */
  public static Map<String, String> gather(
      String main, String text, Path folder, TextLimits limits) {
    Map<String, String> files = new LinkedHashMap<>(Map.of(main, text));
    Deque<String> pending = new ArrayDeque<>(List.of(main));
    long characters = text.length();
    while (!pending.isEmpty() && characters <= limits.programBytes()) {
      String holder = pending.remove();
      SourceFile file = new SourceFile(holder, files.getOrDefault(holder, ""), limits);
      for (Name reference :
          Stream.concat(file.imports().stream(), file.schemaFiles().stream()).toList()) {
        String name = FileNames.resolve(reference, main);
        String content =
            files.containsKey(name) || characters > limits.programBytes()
                ? null
                : read(folder, name, reference.span(), limits);
        if (content != null) {
          files.put(name, content);
          pending.add(name);
          characters += content.length();
        }
      }
    }
    return files;
  }

  private static @Nullable String read(Path folder, String name, Span span, TextLimits limits) {
    try {
      Path path = folder.resolve(name);
      if (!Files.isRegularFile(path)) {
        return null;
      }
      if (Files.size(path) > limits.programBytes()) {
        throw new RefusedException(List.of(ProjectFiles.tooLarge(span, limits)));
      }
      return Files.readString(path);
    } catch (CharacterCodingException notText) {
      throw unreadable(span, name + " is not UTF-8 text", "save it as UTF-8");
    } catch (IOException | InvalidPathException failed) {
      throw unreadable(span, name + " cannot be read", "check its name and its permissions");
    }
  }

  private static RefusedException unreadable(Span span, String problem, String help) {
    return new RefusedException(List.of(Diagnostic.error("unreadable-file", span, problem, help)));
  }
}
