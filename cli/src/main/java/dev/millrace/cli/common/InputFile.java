package dev.millrace.cli.common;

import dev.millrace.cli.terminal.Terminal;
import dev.millrace.connectors.field.RecordLayout;
import dev.millrace.connectors.file.FileFormat;
import dev.millrace.connectors.file.FileOptions;
import dev.millrace.connectors.file.FileRecord;
import dev.millrace.connectors.file.FileRows;
import dev.millrace.connectors.file.Inference;
import dev.millrace.connectors.file.Sample;
import dev.millrace.connectors.file.TextStreams;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file of rows that the user named, or stdin. Its failures are {@link CommandFailure}s. */
public final class InputFile implements AutoCloseable {
  public static final String STDIN = "-";

  private final String name;
  private final Terminal terminal;
  private final FileOptions options;
  private final int recordBytes;
  private final InputStream text;
  private @Nullable FileRows rows;

  /** {@code beforeWaiting} is called when the next line has not arrived yet. */
  public InputFile(
      String path,
      Terminal terminal,
      FileOptions options,
      int recordBytes,
      Runnable beforeWaiting) {
    this.terminal = terminal;
    this.options = options;
    this.recordBytes = recordBytes;
    name = nameOf(path);
    // A file on disk may be slow, but never waits for its next line.
    boolean onDisk = !path.equals(STDIN) && Files.isRegularFile(Path.of(path));
    Progress progress =
        new Progress(
            open(path, terminal), name, onDisk ? Path.of(path).toFile().length() : 0, terminal);
    text =
        new ReadAhead(
            progress,
            () -> TextStreams.utf8(progress, options, this::note),
            onDisk ? () -> {} : beforeWaiting,
            progress::show);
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

  /** What to add when not one record of a file could be read. */
  public static String advice() {
    return "note: no record fits the stream; `millrace infer FILE` writes a stream that fits a file, "
        + "and --input-format says whether it is JSON or CSV";
  }

  public String name() {
    return name;
  }

  /** The next record, or null at the end. The layout is the same at each call. */
  public @Nullable FileRecord next(RecordLayout layout) {
    try {
      if (rows == null) {
        rows = FileRows.ofText(text, name, layout, options, recordBytes, this::note);
      }
      return rows.next();
    } catch (IOException e) {
      throw CommandFailure.cannotRead(name, e);
    }
  }

  /** Whether the records that have been read are JSON. */
  public boolean isJson() {
    return rows != null && rows.format() == FileFormat.JSON;
  }

  /** Reads it to its end, to see what it holds. */
  public Sample sample() {
    try {
      return Inference.of(text, name, options, recordBytes, this::note);
    } catch (IOException e) {
      throw CommandFailure.cannotRead(name, e);
    }
  }

  @Override
  public void close() {
    terminal.clearProgress();
    try {
      text.close();
    } catch (IOException e) {
      throw CommandFailure.cannotRead(name, e);
    }
  }

  private void note(String note) {
    terminal.say(Terminal.oneLine("note: " + name + ": " + note));
  }
}
