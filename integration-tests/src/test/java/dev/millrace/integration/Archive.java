package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The release archive that {@code mvn package} has made. */
final class Archive {
  private Archive() {}

  /** Unpacks it under a name with a space in it, and gives the installation's folder. */
  static Path unpackIn(Path folder) throws IOException, InterruptedException {
    Path archive = only(Path.of("../cli/target"), "millrace-.*\\.tar\\.gz");
    Path place = Files.createDirectory(folder.resolve("my tools"));
    Programs.run("tar", "-xzf", archive.toString(), "-C", place.toString()).succeeded();
    return only(place, "millrace-.*");
  }

  static List<Path> children(Path parent, String name) throws IOException {
    try (Stream<Path> files = Files.list(parent)) {
      return files.filter(file -> file.getFileName().toString().matches(name)).toList();
    }
  }

  private static Path only(Path parent, String name) throws IOException {
    List<Path> found = children(parent, name);
    assertThat(found).as(name + " in " + parent + ", which mvn package makes").hasSize(1);
    return found.get(0);
  }
}
