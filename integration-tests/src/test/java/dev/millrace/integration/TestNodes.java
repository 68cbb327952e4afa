package dev.millrace.integration;

import dev.millrace.server.Node;
import dev.millrace.server.NodeOptions;
import dev.millrace.server.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Starts nodes in the test's own process. */
final class TestNodes {
  private TestNodes() {}

  /** A cluster of one node on the shared broker, with these settings. */
  static Node start(Path folder, String... settings) throws IOException {
    String text = "partitions=2\nthreads=1\n" + String.join("\n", settings);
    return Node.start(
        new NodeOptions(
            TestKafka.shared().address(),
            0,
            "127.0.0.1",
            0,
            folder.resolve("node"),
            TestKafka.uniqueName("c"),
            Settings.read(Files.writeString(folder.resolve("node.properties"), text))));
  }
}
