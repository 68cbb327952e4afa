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
    assertThat(settings.security().allowedHosts()).containsExactly("a.test", "b.test");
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

  @Test
  void variablesOverrideTheFileAndAnEmptyOneRestoresTheDefault() throws IOException {
    Settings settings =
        Settings.read(
            write("threads=3\npartitions=9\nconsumers=5\nkafka.client.rack=r1\naccess.users=users"),
            Map.of(
                "MILLRACE_CONFIG_THREADS", "7",
                "MILLRACE_CONFIG_PARTITIONS", "",
                "MILLRACE_CONFIG_KAFKA_CLIENT_RACK", "r2",
                "MILLRACE_CONFIG_KAFKA_BOOTSTRAP_SERVERS", "a:1,b:2",
                "MILLRACE_SERVICE_PORT", "is not ours"));
    assertThat(settings.threads()).isEqualTo(7);
    assertThat(settings.partitions()).isEqualTo(Settings.DEFAULT_PARTITIONS);
    assertThat(settings.consumers()).isEqualTo(5);
    assertThat(settings.kafka()).isEqualTo(Map.of("client.rack", "r2"));
    assertThat(settings.placement().brokers()).isEqualTo("a:1,b:2");
    assertThat(settings.security().users()).isEqualTo(folder.resolve("users"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"MILLRACE_CONFIG_THREAD", "MILLRACE_CONFIG_THREADS", "MILLRACE_CONFIG_LISTEN"})
  void refusesAnUnknownOrWrongVariableByItsName(String variable) {
    assertThatThrownBy(() -> Settings.read(null, Map.of(variable, "many")))
        .isInstanceOf(Problem.class)
        .hasMessageContaining(variable);
  }

  @Test
  void refusesWhatContradictsItself() {
    assertThatThrownBy(() -> read("threads=1\nthreads=2")).hasMessageContaining("set twice");
    assertThatThrownBy(() -> read("tls.key=a.pem")).hasMessageContaining("tls.certificate");
    assertThatThrownBy(() -> read("memory-bytes=1GB\ncache-bytes=1GB"))
        .hasMessageContaining("part of memory-bytes");
  }

  @Test
  void theCacheAndRocksDbAddUpToTheBudget() throws IOException {
    assertThat(read("memory-bytes=32MB").memory()).isEqualTo(new MemoryBudget(16 << 20, 16 << 20));
    assertThat(read("memory-bytes=32MB\ncache-bytes=4MB").memory())
        .isEqualTo(new MemoryBudget(4 << 20, 28 << 20));
  }

  @Test
  void sectionsAreNamedByTheFileOrTheEnvironmentAndTheirSecretsAreHidden() throws IOException {
    Files.writeString(folder.resolve("pw"), "from-a-file\n");
    SettingsFile file =
        new SettingsFile(
            write("db.Main-1.url=u\ndb.Main-1.password-file=pw"),
            Map.of(
                "MILLRACE_CONFIG_DB_MAIN_1_URL", "v",
                "MILLRACE_CONFIG_DB_OTHER_ONE_PASSWORD", "from-a-variable"));
    assertThat(file.names("db", "url", "password")).containsExactly("Main-1", "other_one");
    assertThat(file.text("db.Main-1.url")).isEqualTo("v");
    assertThat(file.secret("db.Main-1.password")).isEqualTo("from-a-file");
    assertThat(file.secret("db.other_one.password")).isEqualTo("from-a-variable");
    file.refuseUnknownKeys();
    read("kafka.sasl.jaas.config=a.Module required username=\"u\" password=\"in a line\";");
    assertThat(Secrets.hide("from-a-file, from-a-variable, in a line"))
        .isEqualTo("[hidden], [hidden], [hidden]");
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("node.properties"), text);
  }

  private Settings read(String text) throws IOException {
    return Settings.read(write(text));
  }
}
