package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The release archive, unpacked away from the checkout in a folder with a space in its name. */
class ArchiveIT {
  /** Maven coordinates, and a licence on the next line. */
  private static final Pattern LIBRARY =
      Pattern.compile("\\(([\\w.-]+):([\\w.-]+):([\\w.-]+)\\)\n *(.*)");

  @TempDir static Path folder;
  private static Path home;

  @BeforeAll
  static void unpack() throws Exception {
    home = Archive.unpackIn(folder);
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

  /** The build gives a library no licence unless it offers one that may be shipped. */
  @Test
  void itsNoticesGiveEveryLibraryALicenceAndItsText() throws IOException {
    String notices = Files.readString(home.resolve("THIRD-PARTY.txt"));
    String byHand = notices.substring(0, notices.indexOf("All libraries"));
    String reciprocal = byHand.substring(0, byHand.indexOf("The console's JavaScript"));
    List<Path> listed = new ArrayList<>();
    for (MatchResult library : LIBRARY.matcher(notices).results().toList()) {
      String name = library.group(1) + ":" + library.group(2);
      String licence = library.group(4);
      Path jar =
          home.resolve(
              "lib/%s.%s-%s.jar".formatted(library.group(1), library.group(2), library.group(3)));
      listed.add(jar);
      if (!licence.equals("Apache-2.0")) {
        assertThat(home.resolve("licenses/" + licence + ".txt"))
            .as("the licence of " + name)
            .exists();
        if (licence.matches("[EM]PL-.*")) {
          assertThat(reciprocal).contains(name + ",");
        } else if (!holdsItsLicence(jar)) {
          assertThat(byHand).contains(name + ", " + licence + "\n  Copyright");
        }
      }
    }
    assertThat(listed)
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            Archive.children(home.resolve("lib"), "(?!dev\\.millrace|millrace-).*\\.jar"));
    assertThat(home.resolve("LICENSE")).exists();
  }

  private static boolean holdsItsLicence(Path jar) throws IOException {
    try (ZipFile entries = new ZipFile(jar.toFile())) {
      return entries.stream().anyMatch(entry -> entry.getName().matches(".*/LICENSE([.]txt)?"));
    }
  }
}
