package dev.millrace.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.DeployRequest;
import dev.millrace.api.MillraceClient;
import dev.millrace.api.RequestException;
import dev.millrace.api.RowFeed;
import dev.millrace.server.Node;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Clients of a feed that stop reading, or go away, on a node that has room for two. */
class SlowClientsIT {
  /** Far more than the sockets' buffers hold. */
  private static final int ROWS = 300;

  private static final String ROW = "{\"text\":\"" + "x".repeat(50_000) + "\"}\n";

  private final String project = TestKafka.uniqueName("slow");

  @Test
  void theyHoldUpNeitherTheProjectNorOtherClientsNorAShutdown(@TempDir Path folder)
      throws Exception {
    List<Socket> stalled = new ArrayList<>();
    try (Node node = TestNodes.start(folder, "consumers=2", "drain-millis=600000")) {
      MillraceClient client = new MillraceClient(node.url());
      client.deploy(
          project,
          DeployRequest.of("CREATE INPUT STREAM S SCHEMA (text STRING); SELECT * FROM S;"));

      try (Socket gone = follow(node)) {
        gone.setSoLinger(true, 0);
        awaitFeeds(node, 1);
      }
      awaitFeeds(node, 0);

      stalled.addAll(List.of(follow(node), follow(node)));
      assertThatThrownBy(() -> client.consume(project, "Result", true, null))
          .as("clients that keep up keep their places")
          .hasMessageContaining("the limit consumers");
      client.produce(project, "S", ROW.repeat(ROWS).getBytes(UTF_8));
      Eventually.await("all rows", () -> client.status(project).outputs().get(0).written() == ROWS);

      Eventually.await("a place", () -> rowsRead(client) == ROWS);
      awaitFeeds(node, 1);
      // The drain time is ten minutes, so this returns only if the last one is cut off.
      CompletableFuture.runAsync(node::close)
          .get(Eventually.PATIENCE.toSeconds(), TimeUnit.SECONDS);
      for (Socket socket : stalled) {
        assertThat(bytesLeft(socket)).isLessThan((long) ROWS * ROW.length());
      }
    } finally {
      for (Socket socket : stalled) {
        socket.close();
      }
    }
  }

  /** Asks for the feed, and reads no more than the start of the answer. */
  private Socket follow(Node node) throws IOException {
    Socket socket = new Socket();
    socket.setReceiveBufferSize(4096);
    socket.connect(new InetSocketAddress(node.url().getHost(), node.url().getPort()));
    String request = "GET /api/v1/projects/%s/streams/Result HTTP/1.1\r\nHost: localhost\r\n\r\n";
    socket.getOutputStream().write(request.formatted(project).getBytes(UTF_8));
    assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8)).isEqualTo("HTTP/1.1 200");
    return socket;
  }

  private int rowsRead(MillraceClient client) {
    try (RowFeed feed = client.consume(project, "Result", true, Duration.ZERO)) {
      return (int) Stream.generate(() -> feed.next(() -> {})).takeWhile(Objects::nonNull).count();
    } catch (RequestException e) {
      assertThat(e.status()).isEqualTo(429);
      return 0;
    }
  }

  private static long bytesLeft(Socket socket) throws IOException {
    socket.setSoTimeout((int) Eventually.PATIENCE.toMillis());
    try {
      return socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    } catch (SocketException reset) {
      return 0;
    }
  }

  private static void awaitFeeds(Node node, int count) throws InterruptedException {
    Eventually.await(
        count + " feeds",
        () -> {
          try (InputStream metrics = node.url().resolve("/metrics").toURL().openStream()) {
            return Pattern.compile("millrace_consumers(\\{.*})? " + count + "\\.0")
                .matcher(new String(metrics.readAllBytes(), UTF_8))
                .find();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }
}
