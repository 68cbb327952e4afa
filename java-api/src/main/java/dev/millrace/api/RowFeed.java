package dev.millrace.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The committed rows of an output stream, as they come. */
public final class RowFeed implements AutoCloseable {
  private static final String DATA = "data: ";

  private final Transport transport;
  private final BufferedReader events;
  private String kind = "";
  private boolean ended;

  RowFeed(Transport transport, InputStream events) {
    this.transport = transport;
    this.events = new BufferedReader(new InputStreamReader(events, UTF_8));
  }

  /**
   * Waits for the next row, a JSON object with {@code stream}, {@code time} and {@code row}.
   *
   * @param caughtUp called whenever the node has sent all that it has for now
   * @return null once the stream has been idle for as long as was asked
   */
  public @Nullable String next(Runnable caughtUp) {
    try {
      while (!ended) {
        String line = events.readLine();
        if (line == null) {
          throw new EOFException("the node has stopped");
        } else if (line.startsWith(":")) {
          caughtUp.run();
        } else if (line.startsWith("event: ")) {
          kind = line.substring("event: ".length());
          ended = kind.equals("end");
        } else if (line.startsWith(DATA) && kind.equals("problem")) {
          var problem = Transport.JSON.readTree(line.substring(DATA.length()));
          throw new RequestException(
              problem.path("status").asInt(), problem.path("detail").asText(), List.of());
        } else if (line.startsWith(DATA)) {
          return line.substring(DATA.length());
        }
      }
      return null;
    } catch (IOException e) {
      throw transport.failure(e);
    }
  }

  @Override
  public void close() {
    try {
      events.close();
    } catch (IOException e) {
      throw transport.failure(e);
    }
  }
}
