package dev.millrace.integration;

import dev.millrace.api.Credentials;
import dev.millrace.api.MillraceClient;
import dev.millrace.api.RequestException;
import dev.millrace.api.Trust;
import dev.millrace.server.Node;
import dev.millrace.server.NodeOptions;
import dev.millrace.server.broker.EmbeddedBroker;
import dev.millrace.server.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javax.net.ssl.SSLContext;

/**
 * A broker that speaks only SASL over TLS, and two nodes with TLS, users and rules. Node "a" is in
 * this process. Node "b" is a process that is set up by the same file and by its environment.
 */
final class SecureCluster implements AutoCloseable {
  static final String KAFKA_PASSWORD = "kafka-s3cret-value";

  private static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"node\" password=\"%s\"";

  final Path folder;
  final TestCertificate certificate;
  final SSLContext trust;
  final EmbeddedBroker broker;
  final Node a;
  final URI urlOfB;
  final Process b;
  private final Map<String, String> tokens = new HashMap<>();

  /** Each user gets a token. */
  SecureCluster(Path folder, String rules, Iterable<String> users) throws Exception {
    this.folder = folder;
    certificate = TestCertificate.create(folder);
    trust = Trust.only(certificate.certificate());
    broker = EmbeddedBroker.start(folder.resolve("broker"), 0, brokerSettings());
    for (String user : users) {
      tokens.put(user, user(user, "--token").succeeded().strip());
    }
    Files.writeString(folder.resolve("rules"), rules);
    Files.writeString(
        config(),
        """
        cluster = secure
        partitions = 2
        threads = 1
        memory-bytes = 64MB
        access.users = users
        access.rules = rules
        tls.certificate = node.crt
        tls.key = node.key
        kafka.bootstrap.servers = %s
        kafka.security.protocol = SASL_SSL
        kafka.sasl.mechanism = PLAIN
        kafka.ssl.truststore.type = PEM
        kafka.ssl.truststore.location = %s
        """
            .formatted(broker.address(), certificate.certificate()));
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      urlOfB = URI.create("https://127.0.0.1:" + socket.getLocalPort());
    }
    ProcessBuilder second =
        NodeProcess.millrace("server", "--verbose", "--config", config().toString());
    second.environment().putAll(environment("b", KAFKA_PASSWORD));
    second.environment().put("MILLRACE_CONFIG_LISTEN", urlOfB.getAuthority());
    b = second.redirectErrorStream(true).redirectOutput(folder.resolve("b.out").toFile()).start();
    try {
      Settings settings = Settings.read(config(), environment("a", KAFKA_PASSWORD));
      a =
          Node.start(
              new NodeOptions(
                  broker.address(), 0, "127.0.0.1", 0, folder.resolve("a"), "secure", settings));
      Eventually.await("node b", () -> answers(client(urlOfB, users.iterator().next())));
    } catch (Throwable e) {
      b.destroyForcibly();
      throw e;
    }
  }

  Path config() {
    return folder.resolve("node.properties");
  }

  Map<String, String> environment(String node, String kafkaPassword) {
    return Map.of(
        "MILLRACE_CONFIG_NODE_ID",
        node,
        "MILLRACE_CONFIG_DIR",
        folder.resolve(node).toString(),
        "MILLRACE_CONFIG_KAFKA_SASL_JAAS_CONFIG",
        LOGIN.formatted(kafkaPassword) + ";");
  }

  String token(String user) {
    return tokens.get(user);
  }

  MillraceClient client(URI node, String user) {
    return new MillraceClient(node, Credentials.token(token(user)), trust);
  }

  /** Runs {@code millrace user}, with a password on stdin. */
  Programs.Result user(String name, String option) {
    String file = folder.resolve("users").toString();
    return Programs.millrace(
        Map.of(), name + "'s password\n", "user", name, "--file", file, option);
  }

  @Override
  public void close() throws InterruptedException, IOException {
    b.destroyForcibly().waitFor();
    a.close();
    broker.close();
  }

  private boolean answers(MillraceClient client) {
    if (!b.isAlive()) {
      throw new AssertionError("node b exited with status " + b.exitValue());
    }
    try {
      client.list();
      return true;
    } catch (RequestException notYet) {
      return false;
    }
  }

  private Map<String, String> brokerSettings() {
    String login = LOGIN.formatted(KAFKA_PASSWORD) + " user_node=\"" + KAFKA_PASSWORD + "\";";
    return Map.of(
        "listener.security.protocol.map", "CLIENTS:SASL_SSL,CONTROLLER:PLAINTEXT",
        "sasl.enabled.mechanisms", "PLAIN",
        "sasl.mechanism.inter.broker.protocol", "PLAIN",
        "listener.name.clients.plain.sasl.jaas.config", login,
        "ssl.keystore.type", "PKCS12",
        "ssl.keystore.location", certificate.store().toString(),
        "ssl.keystore.password", TestCertificate.PASSWORD,
        "ssl.truststore.type", "PEM",
        "ssl.truststore.location", certificate.certificate().toString());
  }
}
