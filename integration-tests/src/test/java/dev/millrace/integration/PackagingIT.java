package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.millrace.server.access.Access;
import dev.millrace.server.access.Action;
import dev.millrace.server.access.Permissions;
import dev.millrace.server.access.Resource;
import dev.millrace.server.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The chart, the compose file and the alert rules, checked by their own tools. No container runs,
 * so the settings that they would give a node are read here as a node reads them.
 */
class PackagingIT {
  private static final YAMLMapper YAML = new YAMLMapper();
  private static final String CHART = "../helm";
  private static final String BROKERS = "--set=kafka.bootstrapServers=kafka:9092";

  @TempDir Path folder;

  @Test
  void theChartNeedsTheBrokersAndNothingElse() throws Exception {
    Programs.need("helm");
    Programs.run("helm", "lint", "--strict", CHART, BROKERS).succeeded();
    assertThat(Programs.run("helm", "template", CHART).err()).contains("kafka.bootstrapServers");
    assertThat(Programs.run("helm", "template", CHART, BROKERS, "--set=replica=2").err())
        .contains("replica");

    Map<String, JsonNode> objects = render(BROKERS);
    assertThat(objects)
        .containsOnlyKeys("StatefulSet", "Service", "ConfigMap", "Secret", "PodDisruptionBudget");
    JsonNode set = objects.get("StatefulSet").path("spec");
    assertThat(set.at("/volumeClaimTemplates/0/metadata/name").asText()).isEqualTo("state");
    assertThat(set.at("/template/spec/securityContext/runAsNonRoot").asBoolean()).isTrue();
    JsonNode container = set.at("/template/spec/containers/0");
    assertThat(container.at("/readinessProbe/httpGet/path").asText()).isEqualTo("/health/ready");
    assertThat(container.at("/livenessProbe/httpGet/path").asText()).isEqualTo("/health/live");

    Settings settings = settings(objects);
    assertThat(settings.placement().brokers()).isEqualTo("kafka:9092");
    assertThat(settings.placement().advertise())
        .isEqualTo("t-millrace-0.t-millrace-nodes.ns.svc:8470");
    JsonNode secret = objects.get("Secret").path("data");
    Files.writeString(folder.resolve("users/users"), decoded(secret.path("users")));
    Access access = new Access(settings.security());
    InetAddress here = InetAddress.getLoopbackAddress();
    Permissions admin = access.admit("Bearer " + decoded(secret.path("admin-token")), here);
    Permissions scraper = access.admit("Bearer " + decoded(secret.path("prometheus-token")), here);
    assertThat(admin.may(Action.DEPLOY, Resource.project("p"))).isTrue();
    assertThat(scraper.may(Action.STATUS, Resource.CLUSTER)).isTrue();
    assertThat(scraper.may(Action.DEPLOY, Resource.project("p"))).isFalse();
  }

  @Test
  void theChartTakesTlsSecretsAndSettings() throws Exception {
    Programs.need("helm");
    Path values =
        Files.writeString(
            folder.resolve("values.yaml"),
            """
            kafka: {bootstrapServers: "a:1,b:2", filesSecret: stores}
            tls: {secret: certificate}
            access: {usersSecret: mine}
            settingsSecret: passwords
            serviceMonitor: {enabled: true, tokenSecret: token, labels: {release: prometheus}}
            settings: {snapshot-rows: 2000000, standbys: 0, kafka.client.rack: 'a\\b'}
            podAnnotations: {a: b}
            extraEnv: [{name: TZ, value: UTC}]
            extraVolumes: [{name: plugins, emptyDir: {}}]
            extraVolumeMounts: [{name: plugins, mountPath: /opt/millrace/plugins}]
            affinity: {nodeAffinity: {}}
            """);
    Map<String, JsonNode> objects = render("--values=" + values);
    assertThat(objects).containsKey("ServiceMonitor").doesNotContainKey("Secret");
    JsonNode pod = objects.get("StatefulSet").at("/spec/template/spec");
    assertThat(pod.findValuesAsText("scheme")).containsOnly("HTTPS");
    assertThat(pod.findValuesAsText("secretName")).containsExactly("mine", "certificate", "stores");
    Settings settings = settings(objects);
    assertThat(settings.limits().snapshotRows()).isEqualTo(2_000_000);
    assertThat(settings.standbys()).isZero();
    assertThat(settings.kafka()).containsEntry("client.rack", "a\\b");
    assertThat(settings.security().tls()).isNotNull();
  }

  @Test
  void theComposeFileStartsTwoNodesThatOnlyThisMachineReaches() throws Exception {
    Programs.need("docker-compose");
    JsonNode services =
        YAML.readTree(
                Programs.run("docker-compose", "--file", "../docker-compose.yml", "config")
                    .succeeded())
            .path("services");
    assertThat(services.fieldNames())
        .toIterable()
        .containsExactlyInAnyOrder("kafka", "node1", "node2", "prometheus");
    assertThat(services.findValuesAsText("host_ip"))
        .hasSameSizeAs(services.findValues("published"))
        .containsOnly("127.0.0.1");
    Map<String, String> environment = imageEnvironment();
    services
        .at("/node2/environment")
        .properties()
        .forEach(each -> environment.put(each.getKey(), each.getValue().asText()));
    Settings settings = Settings.read(null, environment);
    assertThat(services.at("/kafka/environment/KAFKA_ADVERTISED_LISTENERS").asText())
        .contains("//" + settings.placement().brokers());
    assertThat(settings.security().insecure()).isTrue();
    assertThat(settings.security().allowedHosts()).contains("node1", "node2");
  }

  @Test
  void eachAlertFiresOnItsFaultAlone() throws Exception {
    Programs.need("promtool");
    Programs.run("promtool", "check", "config", "../monitoring/prometheus.yml").succeeded();
    Programs.run("promtool", "test", "rules", "../monitoring/alerts-test.yml").succeeded();
    assertThat(
            YAML.readTree(Path.of("../monitoring/alerts.yml").toFile()).findValuesAsText("alert"))
        .isNotEmpty()
        .allSatisfy(
            alert ->
                assertThat(Path.of("../monitoring/alerts-test.yml")).content().contains(alert));
  }

  /** By kind. */
  private static Map<String, JsonNode> render(String values) throws Exception {
    String text =
        Programs.run("helm", "template", "t", CHART, "--namespace=ns", values).succeeded();
    Map<String, JsonNode> objects = new HashMap<>();
    List<JsonNode> all = YAML.readerFor(JsonNode.class).<JsonNode>readValues(text).readAll();
    all.stream()
        .filter(object -> object.has("kind"))
        .forEach(object -> objects.put(object.path("kind").asText(), object));
    return objects;
  }

  /** What the first pod would read, with the test's folder in place of /etc/millrace. */
  private Settings settings(Map<String, JsonNode> objects) throws IOException {
    Files.createDirectories(folder.resolve("users"));
    Path config = Files.createDirectories(folder.resolve("config"));
    for (var file : objects.get("ConfigMap").path("data").properties()) {
      Files.writeString(
          config.resolve(file.getKey()), file.getValue().asText().replace("/etc/millrace", ".."));
    }
    Map<String, String> environment = imageEnvironment();
    for (JsonNode variable :
        objects.get("StatefulSet").at("/spec/template/spec/containers/0/env")) {
      environment.put(
          variable.path("name").asText(),
          variable.path("value").asText().replace("$(POD_NAME)", "t-millrace-0"));
    }
    return Settings.read(config.resolve("node.properties"), environment);
  }

  private static Map<String, String> imageEnvironment() throws IOException {
    Map<String, String> environment = new HashMap<>();
    Pattern.compile("(MILLRACE_CONFIG_\\w+)=(\\S+)")
        .matcher(Files.readString(Path.of("../Dockerfile")))
        .results()
        .forEach(variable -> environment.put(variable.group(1), variable.group(2)));
    assertThat(environment).containsKey("MILLRACE_CONFIG_LISTEN");
    return environment;
  }

  private static String decoded(JsonNode base64) {
    return new String(Base64.getDecoder().decode(base64.asText()), UTF_8);
  }
}
