package dev.millrace.cli.serve;

import dev.millrace.cli.terminal.Terminal;
import dev.millrace.server.folder.FolderLock;
import dev.millrace.server.log.Logs;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that says where data and logs are kept. */
final class FolderOption {
  @Option(
      names = "--dir",
      paramLabel = "FOLDER",
      description = "Where data and logs are kept. Default: ./millrace-data.")
  private @Nullable Path given;

  private Path fallback = Path.of("millrace-data");

  /** Sets the folder that is used without the option. */
  void orElse(Path folder) {
    fallback = folder;
  }

  Path path() {
    return Objects.requireNonNullElse(given, fallback).toAbsolutePath().normalize();
  }

  /** Sends the log to a file in the folder, named after what runs: "node" or "broker". */
  void startLog(String user, boolean verbose) {
    // A folder that is taken or read-only is reported before the log could stumble over it.
    FolderLock.take(path(), user).close();
    Logs.writeTo(log(user), verbose);
  }

  void sayWhere(String user, Terminal terminal) {
    terminal.say(
        "Data is in %s, and the log is %s. Ctrl-C stops the %s."
            .formatted(path(), path().relativize(log(user)), user));
  }

  private Path log(String user) {
    return path().resolve("logs").resolve(user + ".log");
  }
}
