package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.server.problem.Problem;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who did what, and who was refused: one JSON object a line, in files of bounded size. */
public final class AuditLog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(AuditLog.class);
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final long FILE_BYTES = 64 << 20;
  private static final int OLD_FILES = 9;

  /**
   * A line.
   *
   * @param event {@code allowed} before the work, {@code finished} after it, or {@code refused}
   * @param request the method and the path
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Line(
      String time,
      String event,
      @Nullable String user,
      String address,
      String request,
      @Nullable String action,
      @Nullable Integer status,
      @Nullable String detail) {}

  private final Path path;
  private @Nullable OutputStream out;
  private long bytes;

  /** Throws a Problem if the file cannot be written. */
  public AuditLog(Path path) {
    this.path = path;
    try {
      out = open();
    } catch (IOException e) {
      throw new Problem(
          Problem.Kind.WRONG, "cannot write the audit log %s (%s)".formatted(path, e), e);
    }
  }

  /** Says whether the line was written. */
  public synchronized boolean write(Line line) {
    try {
      byte[] text = (JSON.writeValueAsString(line) + "\n").getBytes(UTF_8);
      if (bytes > FILE_BYTES) {
        close();
        roll();
      }
      if (out == null) {
        out = open();
      }
      out.write(text);
      bytes += text.length;
      return true;
    } catch (IOException e) {
      LOG.warn("cannot write the audit log {}: {}", path, e.toString());
      close();
      return false;
    }
  }

  @Override
  public synchronized void close() {
    try {
      if (out != null) {
        out.close();
      }
    } catch (IOException e) {
      LOG.warn("cannot close the audit log {}: {}", path, e.toString());
    }
    out = null;
    bytes = 0;
  }

  /** Not a channel, which the interruption of any one writer would close. */
  private OutputStream open() throws IOException {
    Path folder = path.toAbsolutePath().getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    bytes = Files.isRegularFile(path) ? Files.size(path) : 0;
    return new FileOutputStream(path.toFile(), true);
  }

  /** A pipe or a device, such as standard output, is left as it is. */
  private void roll() throws IOException {
    for (int age = OLD_FILES; age > 0; age--) {
      Path newer = age == 1 ? path : Path.of(path + "." + (age - 1));
      if (Files.isRegularFile(newer, LinkOption.NOFOLLOW_LINKS)) {
        Files.move(newer, Path.of(path + "." + age), StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }
}
