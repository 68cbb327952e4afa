package dev.millrace.runtime.streams;

import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.RuntimeSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/**
 * A project's state on this node. Kafka Streams names a task's folder after the place of its stage
 * in the plan, which a redeploy changes, so the folders are renamed to follow their stores.
 */
final class StateFolder {
  private static final Pattern TASK = Pattern.compile("(?:\\d+|moving-.*)_(\\d+)");

  private StateFolder() {}

  /**
   * Leaves each store where the plan expects it, and deletes the others. A crash may interrupt it.
   */
  static void arrange(Deployment deployment, RuntimeSettings settings) {
    Path root = settings.stateFolder().resolve(deployment.applicationId());
    List<String> stores = deployment.plan().stages().stream().map(Deployment::storeName).toList();
    Map<Path, Path> moves = new HashMap<>();
    try {
      // Kafka Streams would create it, but of two projects that start at once it fails one.
      Files.createDirectories(settings.stateFolder());
      for (Path task : children(root)) {
        Matcher name = TASK.matcher(task.getFileName().toString());
        if (!name.matches()) {
          continue;
        }
        List<Path> inside =
            children(task.resolve("rocksdb")).stream().filter(Files::isDirectory).toList();
        int stage =
            inside.size() == 1 ? stores.indexOf(inside.get(0).getFileName().toString()) : -1;
        if (stage < 0) {
          Utils.delete(task.toFile());
          continue;
        }
        Path due = root.resolve(stage + "_" + name.group(1));
        if (!due.equals(task)) {
          Path aside = root.resolve("moving-" + UUID.randomUUID() + "_" + name.group(1));
          moves.put(Files.move(task, aside), due);
        }
      }
      for (var move : moves.entrySet()) {
        if (Files.exists(move.getValue())) {
          Utils.delete(move.getKey().toFile());
        } else {
          Files.move(move.getKey(), move.getValue());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(
          new IOException("cannot use the state folder %s (%s)".formatted(root, e)));
    }
  }

  static void delete(Deployment deployment, RuntimeSettings settings) {
    try {
      Utils.delete(settings.stateFolder().resolve(deployment.applicationId()).toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Path> children(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> children = Files.list(folder)) {
      return children.toList();
    }
  }
}
