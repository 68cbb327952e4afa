package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.MillraceClient;
import dev.millrace.cli.Main;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.server.Node;
import dev.millrace.server.NodeOptions;
import dev.millrace.server.settings.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Nodes of one new cluster, in this process and on the shared broker. */
final class TestCluster implements AutoCloseable {
  private final String name = TestKafka.uniqueName("cluster");
  private final Path folder;
  private final Map<String, Node> nodes = new TreeMap<>();

  TestCluster(Path folder, String... ids) throws IOException {
    this.folder = folder;
    for (String id : ids) {
      start(id);
    }
  }

  /** A node that has run before finds its folder again. */
  void start(String id) throws IOException {
    Path settings =
        Files.writeString(
            folder.resolve(id + ".properties"), "partitions=2\nthreads=1\nnode-id=" + id);
    nodes.put(
        id,
        Node.start(
            new NodeOptions(
                TestKafka.shared().address(),
                0,
                "127.0.0.1",
                0,
                folder.resolve(id),
                name,
                Settings.read(settings))));
  }

  void stop(String id) {
    nodes.remove(id).close();
  }

  MillraceClient on(String id) {
    return new MillraceClient(nodes.get(id).url());
  }

  /** Runs a client command against a node, and gives its exit code and all that it printed. */
  String command(String id, String... arguments) {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    String[] all =
        Stream.concat(Stream.of(arguments), Stream.of("--server=" + nodes.get(id).url()))
            .toArray(String[]::new);
    int exit =
        Main.run(
            new Terminal(InputStream.nullInputStream(), printed, printed, false, Map.of()), all);
    return "exit " + exit + "\n" + printed.toString(UTF_8);
  }

  /** The rows of an answer, each as its values with spaces between. */
  List<String> query(String id, String project, String sql) {
    return on(id).query(project, sql, List.of()).rows().stream()
        .map(row -> row.stream().map(JsonNode::asText).collect(Collectors.joining(" ")))
        .toList();
  }

  Path stateFolder(String id, String applicationId) {
    return folder.resolve(id).resolve("state").resolve(name).resolve(applicationId);
  }

  @Override
  public void close() {
    nodes.values().parallelStream().forEach(Node::close);
  }
}
