package dev.millrace.cases.functions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.cases.CaseRunner;
import dev.millrace.cases.LocalHost;
import dev.millrace.cases.Tally;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.plan.Program;
import dev.millrace.model.plugin.PlugIns;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds a jar as a plug-in's author would, and runs cases against it. */
class PlugInTest {
  private static final Path SOURCES = Path.of("src/test/resources/plug-in");

  @TempDir static Path folder;

  @BeforeAll
  static void buildJar(@TempDir Path classes) throws IOException, URISyntaxException {
    Path model = Path.of(PlugIns.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<String> javac =
        new ArrayList<>(List.of("-cp", model.toString(), "-d", classes.toString()));
    try (Stream<Path> files = Files.list(SOURCES.resolve("example"))) {
      files.map(Path::toString).forEach(javac::add);
    }
    run("javac", javac.toArray(String[]::new));
    String jar = folder.resolve("example.jar").toString();
    run("jar", "-cf", jar, "-C", classes.toString(), ".", "-C", SOURCES.toString(), "META-INF");
  }

  @BeforeEach
  void install() {
    System.setProperty(PlugIns.FOLDER_PROPERTY, folder.toString());
  }

  @AfterEach
  void uninstall() {
    System.clearProperty(PlugIns.FOLDER_PROPERTY);
  }

  @ParameterizedTest
  @CsvSource({"1, false", "1, true", "5, false", "5, true"})
  void casesPass(int partitions, boolean restart) {
    List<String> report = new ArrayList<>();
    Tally tally =
        new CaseRunner(new LocalHost(partitions, restart, 1))
            .run(List.of(SOURCES.resolve("plug-ins.cclt")), report::add);
    assertThat(tally.failed()).as(String.join("\n", report)).isZero();
    assertThat(tally.passed()).isPositive();
  }

  @Test
  void aNodeWithoutTheJarSaysWhatIsMissing(@TempDir Path empty) {
    String text = "CREATE INPUT STREAM S SCHEMA (s STRING); SELECT initials(s) FROM S;";
    Program program = Outcome.compile(text);
    System.setProperty(PlugIns.FOLDER_PROPERTY, empty.toString());
    assertThatThrownBy(() -> Outcome.of(program, 1, RunOptions.PLAIN, List.of()))
        .hasMessageContainingAll("initials", empty.toString());
  }

  private static void run(String tool, String... arguments) {
    int status = ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments);
    assertThat(status).as("the exit status of %s", tool).isZero();
  }
}
