package dev.millrace.cli.common;

import dev.millrace.cli.terminal.Terminal;
import dev.millrace.connectors.file.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A file of JSON lines that the user named, or stdin. Its failures are {@link CommandFailure}s. */
public final class InputFile implements AutoCloseable {
  public static final String STDIN = "-";

  private final String name;
  private final InputStream text;
  private final LineReader lines;

  /** {@code beforeWaiting} is called when the next line has not arrived yet. */
  public InputFile(String path, Terminal terminal, int lineBytes, Runnable beforeWaiting) {
    if (path.toLowerCase(Locale.ROOT).matches(".*\\.[ct]sv(\\.gz)?")) {
      throw CommandFailure.wrong(
          path + ": CSV and TSV are not supported yet; give one JSON object on each line");
    }
    name = nameOf(path);
    // A file on disk may be slow, but never waits for its next line.
    boolean onDisk = !path.equals(STDIN) && Files.isRegularFile(Path.of(path));
    text = new ReadAhead(open(path, terminal), onDisk ? () -> {} : beforeWaiting);
    lines = new LineReader(text, lineBytes);
  }

  /** The bytes of a file or of stdin. */
  public static InputStream open(String path, Terminal terminal) {
    if (path.equals(STDIN)) {
      return terminal.in();
    }
    Path file = Path.of(path);
    try {
      if (Files.isDirectory(file)) {
        throw new IOException("it is a folder");
      }
      return Files.newInputStream(file);
    } catch (IOException e) {
      throw CommandFailure.cannotRead(path, e);
    }
  }

  /** What a path is called in messages. */
  public static String nameOf(String path) {
    return path.equals(STDIN) ? "<stdin>" : path;
  }

  /** What to add when not one line of a file could be read. */
  public static String advice() {
    return "note: each line must be one JSON object whose values fit the stream's columns; "
        + "`jq -c '.[]'` makes such lines of an array, and `jq -c .` of indented objects";
  }

  public String name() {
    return name;
  }

  /** The next line that is not blank, or null at the end. */
  public LineReader.@Nullable Line next() {
    try {
      return lines.next();
    } catch (IOException e) {
      throw CommandFailure.cannotRead(name, e);
    }
  }

  @Override
  public void close() {
    try {
      text.close();
    } catch (IOException e) {
      throw CommandFailure.cannotRead(name, e);
    }
  }
}
