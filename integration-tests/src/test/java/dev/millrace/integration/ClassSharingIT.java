package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's archive of classes. {@code -Darchive.java=HOME} names another Java. */
class ClassSharingIT {
  private static final String SHARED = "dev.millrace.cli.Main source: shared objects file";

  @TempDir Path folder;

  @Test
  void commandsUseTheArchiveOnlyWhileItIsWholeAndFits() throws Exception {
    // Java 17 archives no class of a jar that has a space in its path.
    Path home = Files.move(Archive.unpackIn(folder), folder.resolve("millrace"));
    Path cache = folder.resolve("my cache");
    var rival = CompletableFuture.supplyAsync(() -> sharesClasses(home, cache));
    sharesClasses(home, cache);
    rival.join();
    Path first = awaitArchive(cache);
    assertThat(sharesClasses(home, cache)).isTrue();
    Files.writeString(home.resolve("lib/notes.txt"), "takes up a block");
    assertThat(sharesClasses(home, cache)).as("the same jars in a fuller folder").isTrue();

    byte[] whole = Files.readAllBytes(first);
    replace(first, Arrays.copyOf(whole, whole.length / 2));
    assertThat(sharesClasses(home, cache)).as("cut short").isFalse();
    Path second = awaitArchive(cache);
    byte[] damaged = Files.readAllBytes(second);
    Arrays.fill(damaged, damaged.length / 4, damaged.length / 2, (byte) 0);
    replace(second, damaged);
    assertThat(sharesClasses(home, cache)).as("damaged").isFalse();

    Path library = home.resolve("lib/millrace-cli.jar");
    Files.setLastModifiedTime(library, FileTime.from(Instant.parse("2020-01-01T00:00:00Z")));
    assertThat(sharesClasses(home, cache)).as("another jar").isFalse();
    assertThat(awaitArchive(cache)).isNotEqualTo(second);
    assertThat(sharesClasses(home, cache)).isTrue();

    Path unwritable = Files.createFile(folder.resolve("not a folder"));
    assertThat(sharesClasses(home, unwritable)).isFalse();
  }

  /** Runs a command, which must give its rows and say nothing of archives. */
  private boolean sharesClasses(Path home, Path cache) {
    try {
      Path log = Files.createTempFile(folder, "classes", ".log");
      var command =
          new ProcessBuilder(
                  "bin/millrace",
                  "run",
                  "examples/trades.ccl",
                  "--input",
                  "Trades=examples/trades.jsonl")
              .directory(home.toFile());
      command
          .environment()
          .put("JAVA_HOME", System.getProperty("archive.java", System.getProperty("java.home")));
      command.environment().put("XDG_CACHE_HOME", cache.toString());
      command
          .environment()
          .put("MILLRACE_JAVA_OPTS", "-Xlog:class+load:file=" + log + "::filecount=0");
      Programs.Result result = Programs.run(command);
      assertThat(result.succeeded()).contains("INITECH");
      assertThat(result.err()).doesNotContain("archive", "cds", "warning", "mkdir");
      return Files.readString(log).contains(SHARED);
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Path awaitArchive(Path cache) throws InterruptedException {
    Eventually.await(
        "one archive and nothing else",
        () -> files(cache).size() == 1 && files(cache).get(0).toString().endsWith(".jsa"));
    return files(cache).get(0);
  }

  private static List<Path> files(Path cache) {
    try (Stream<Path> files = Files.list(cache.resolve("millrace"))) {
      return files.toList();
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The JVM makes it read-only. */
  private static void replace(Path archive, byte[] bytes) throws IOException {
    Files.delete(archive);
    Files.write(archive, bytes);
  }
}
