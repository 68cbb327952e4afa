package dev.millrace.api.environment;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.MillraceClient;
import dev.millrace.api.ProjectInfo;
import dev.millrace.api.RequestException;
import dev.millrace.api.RowFeed;
import dev.millrace.api.Sent;
import dev.millrace.api.Snapshot;
import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.diagnostic.RefusedException;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A project on a cluster. Each subscription has a thread that reads ahead of its reader. */
final class RemoteProject extends Project {
  private static final int ROWS_AHEAD = 4096;

  private final MillraceClient client;
  private final Set<Subscription> subscriptions;

  /** The inputs that move the clock. */
  private final List<String> timed;

  RemoteProject(
      MillraceClient client,
      ProjectInfo status,
      List<Diagnostic> warnings,
      Set<Subscription> subscriptions) {
    super(status.name(), warnings);
    this.client = client;
    this.subscriptions = subscriptions;
    status.inputs().forEach(input -> inputs.put(input.stream(), input.topic()));
    timed =
        status.inputs().stream()
            .filter(input -> !input.reference())
            .map(ProjectInfo.Input::stream)
            .toList();
    status.outputs().forEach(output -> outputs.put(output.stream(), output.columns()));
  }

  /** Throws what a local run would, if the node finds errors in the text. */
  static <T> T compiling(Supplier<T> request) {
    try {
      return request.get();
    } catch (RequestException e) {
      throw e.diagnostics().isEmpty() ? e : new RefusedException(e.diagnostics());
    }
  }

  @Override
  public void advanceClock(Instant time) {
    timed.forEach(stream -> client.heartbeat(name(), stream, time));
  }

  @Override
  Optional<String> send(String stream, List<byte[]> lines) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    for (byte[] line : lines) {
      body.writeBytes(line);
      body.write('\n');
    }
    Sent sent = client.produce(name(), stream, body.toByteArray());
    long count = sent.unreadable() + sent.refused();
    return sent.problems().stream()
        .findFirst()
        .map(first -> unusable(stream, count, lines.size(), first.line(), first.detail()));
  }

  @Override
  Subscription follow(String stream, boolean fromBeginning) {
    RowFeed feed = client.consume(name(), stream, fromBeginning, null);
    Subscription subscription = new Subscription(ROWS_AHEAD, () -> {});
    subscriptions.add(subscription);
    Thread reader =
        new Thread(() -> read(feed, stream, subscription), "millrace-" + name() + "." + stream);
    reader.setDaemon(true);
    reader.start();
    return subscription;
  }

  @Override
  List<Row> query(String sql, List<@Nullable Object> parameters) {
    Snapshot answer = compiling(() -> client.query(name(), sql, parameters));
    return answer.rows().stream().map(row -> new Row(Json.values(answer.columns(), row))).toList();
  }

  @Override
  void remove() {
    client.drop(name());
  }

  private void read(RowFeed feed, String stream, Subscription subscription) {
    // The node gives a sign of life each second, so a closed subscription is noticed by then.
    Runnable leaveIfClosed =
        () -> {
          if (subscription.isClosed()) {
            throw new CancellationException();
          }
        };
    try (feed) {
      for (String line = feed.next(leaveIfClosed);
          line != null && !subscription.isClosed();
          line = feed.next(leaveIfClosed)) {
        JsonNode event = Json.parse(line.getBytes(UTF_8));
        if (event.has("unreadable")) {
          throw new IllegalStateException(
              "the topic of %s has a record that is no row: %s".formatted(stream, line));
        }
        Instant time = Instant.parse(event.path("time").asText());
        subscription.add(new TimedRow(time, Json.values(columnsOf(stream), event.path("row"))));
      }
    } catch (RuntimeException e) {
      subscription.fail(e);
    } finally {
      subscription.close();
      subscriptions.remove(subscription);
    }
  }
}
