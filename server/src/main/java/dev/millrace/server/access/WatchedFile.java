package dev.millrace.server.access;

import dev.millrace.server.problem.Problem;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What a small file says, at most a second ago. Its text is compared, since a mounted secret
 * changes by way of a link. While the file is wrong, its last good contents stay in force.
 */
final class WatchedFile<T> implements Supplier<T> {
  private static final Logger LOG = LoggerFactory.getLogger(WatchedFile.class);
  private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

  private final Path path;
  private final Function<String, T> parser;
  private String text;
  private T contents;
  private String complaint = "";
  private long lookedAt = System.nanoTime();

  /** Throws a Problem if the file is wrong now. */
  WatchedFile(Path path, Function<String, T> parser) {
    this.path = path;
    this.parser = parser;
    text = read(path);
    contents = parse(path, parser, text);
  }

  @Override
  public synchronized T get() {
    if (System.nanoTime() - lookedAt > LOOK_EVERY.toNanos()) {
      lookedAt = System.nanoTime();
      refresh();
    }
    return contents;
  }

  static String read(Path path) {
    try {
      return Files.readString(path);
    } catch (NoSuchFileException e) {
      throw new Problem(Problem.Kind.WRONG, path + ": no such file", e);
    } catch (CharacterCodingException e) {
      throw new Problem(Problem.Kind.WRONG, path + ": is not text in UTF-8", e);
    } catch (IOException e) {
      throw new Problem(Problem.Kind.WRONG, path + ": cannot be read (" + e + ")", e);
    }
  }

  static <T> T parse(Path path, Function<String, T> parser, String text) {
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException e) {
      throw new Problem(Problem.Kind.WRONG, path + ": " + e.getMessage(), e);
    }
  }

  private void refresh() {
    try {
      String now = read(path);
      if (!now.equals(text)) {
        contents = parse(path, parser, now);
        text = now;
        LOG.info("Read {} again", path);
      }
      complaint = "";
    } catch (Problem e) {
      if (!complaint.equals(e.getMessage())) {
        complaint = String.valueOf(e.getMessage());
        LOG.warn("{}; what the file said before stays in force", complaint);
      }
    }
  }
}
