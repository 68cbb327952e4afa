package dev.millrace.server.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.Limits;
import dev.millrace.server.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @TempDir Path folder;

  @Test
  void withNoFileTheLimitsAreTheDefaults() {
    assertThat(Settings.read(null).limits()).isEqualTo(Limits.DEFAULT);
  }

  @Test
  void readsSizesListsAndKafkaSettings() throws IOException {
    Settings settings =
        read("\uFEFFrecord-bytes = 2 MB \r\nallowed-hosts=A.test, b.test\nkafka.client.rack=r1");
    assertThat(settings.limits().recordBytes()).isEqualTo(2 << 20);
    assertThat(settings.allowedHosts()).containsExactly("a.test", "b.test");
    assertThat(settings.kafka()).isEqualTo(Map.of("client.rack", "r1"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"threads=0", "threads=two", "threads=1KB", "record-bytes=999999TB", "node-id=a/b"})
  void refusesAWrongValueByItsKey(String line) {
    assertThatThrownBy(() -> read(line))
        .isInstanceOf(Problem.class)
        .hasMessageContaining(line.substring(0, line.indexOf('=')));
  }

  @Test
  void refusesAnUnknownKeyAndListsThoseThatTheManualDescribes() throws IOException {
    String manual = Files.readString(Path.of("../docs/settings.md"));
    assertThatThrownBy(() -> read("thread=2"))
        .hasMessageContaining("unknown setting thread;")
        .satisfies(
            refusal ->
                assertThat(
                        refusal
                            .getMessage()
                            .replaceFirst(".*the settings are ", "")
                            .split(", ", -1))
                    .contains("threads")
                    .allSatisfy(key -> assertThat(manual).contains("| `" + key + "` |")));
  }

  private Settings read(String text) throws IOException {
    return Settings.read(Files.writeString(folder.resolve("node.properties"), text));
  }
}
