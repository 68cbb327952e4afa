package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The release archive, unpacked away from the checkout in a folder with a space in its name. */
class ArchiveIT {
  @TempDir static Path folder;
  private static Path home;

  @BeforeAll
  static void unpack() throws Exception {
    Path archive = only(Path.of("../cli/target"), "millrace-.*\\.tar\\.gz");
    Path place = Files.createDirectory(folder.resolve("my tools"));
    Programs.run("tar", "-xzf", archive.toString(), "-C", place.toString()).succeeded();
    home = only(place, "millrace-.*");
  }

  /** {@code -Darchive.java=HOME} names another Java than the tests' own. */
  @Test
  void itRunsTheDemo() throws Exception {
    ProcessBuilder demo = new ProcessBuilder(home.resolve("bin/millrace").toString(), "demo");
    demo.environment()
        .put("JAVA_HOME", System.getProperty("archive.java", System.getProperty("java.home")));
    Programs.Result result = Programs.run(demo.directory(folder.toFile()));
    assertThat(result.succeeded()).contains("Bars", "INITECH", "Jumps");
    assertThat(result.err()).doesNotContain("Building", "warning", "WARN");
  }

  @Test
  void itsNoticesNameEveryLibraryAndALicence() throws IOException {
    String notices = Files.readString(home.resolve("THIRD-PARTY.txt"));
    assertThat(notices).doesNotContain("Unknown license");
    String asFileNames = notices.replaceAll("\\(([\\w.-]+):([\\w.-]+):([\\w.-]+)\\)", "$1.$2-$3");
    assertThat(children(home.resolve("lib"), "(?!dev\\.millrace|millrace-).*"))
        .isNotEmpty()
        .allSatisfy(
            jar ->
                assertThat(asFileNames).contains(jar.getFileName().toString().replace(".jar", "")));
    assertThat(home.resolve("LICENSE")).exists();
  }

  private static Path only(Path parent, String name) throws IOException {
    List<Path> found = children(parent, name);
    assertThat(found).as(name + " in " + parent + ", which mvn package makes").hasSize(1);
    return found.get(0);
  }

  private static List<Path> children(Path parent, String name) throws IOException {
    try (Stream<Path> files = Files.list(parent)) {
      return files.filter(file -> file.getFileName().toString().matches(name)).toList();
    }
  }
}
