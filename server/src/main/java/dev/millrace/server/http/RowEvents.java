package dev.millrace.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.server.kafka.KafkaClients;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.rows.RowFollower;
import io.javalin.http.Context;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes a topic's records as server-sent events. A comment follows each batch, and each silent
 * second: it tells the client that no more is on its way, and fails if the client has gone.
 */
final class RowEvents {
  private static final Logger LOG = LoggerFactory.getLogger(RowEvents.class);
  private static final Duration POLL = Duration.ofMillis(100);
  private static final Duration SIGN_OF_LIFE = Duration.ofSeconds(1);

  private final Context context;
  private final String prefix;
  private final UnaryOperator<byte[]> asJson;
  private final KafkaClients kafka;

  RowEvents(Context context, String stream, UnaryOperator<byte[]> asJson, KafkaClients kafka) {
    this.context = context;
    this.asJson = asJson;
    this.kafka = kafka;
    prefix = "data: {\"stream\":" + Messages.json(stream) + ",\"time\":\"";
  }

  /** Returns when the client has gone, the stream has been idle, Kafka fails or the node stops. */
  void send(
      RowFollower rows, OutputStream client, @Nullable Duration idle, BooleanSupplier stopping) {
    context.contentType("text/event-stream; charset=utf-8").header("Cache-Control", "no-cache");
    try {
      Writer out = new BufferedWriter(new OutputStreamWriter(client, UTF_8), 1 << 16);
      try {
        follow(rows, idle, stopping, out);
        out.write("event: end\ndata: idle\n\n");
      } catch (KafkaException | Problem e) {
        out.write(
            "event: problem\ndata: " + Messages.json(ProblemView.of(e, context, kafka)) + "\n\n");
      }
      out.flush();
    } catch (IOException e) {
      LOG.debug("The client of {} has gone", context.path(), e);
    }
  }

  private void follow(
      RowFollower rows, @Nullable Duration idle, BooleanSupplier stopping, Writer out)
      throws IOException {
    long lastRow = System.nanoTime();
    long lastSign = caughtUp(out);
    while (!stopping.getAsBoolean()) {
      var records = rows.poll(POLL);
      for (ConsumerRecord<byte[], byte[]> record : records) {
        write(record, out);
      }
      boolean expired = idle != null && System.nanoTime() - lastRow > idle.toNanos();
      if (!records.isEmpty()) {
        lastRow = caughtUp(out);
        lastSign = lastRow;
      } else if (expired || System.nanoTime() - lastSign > SIGN_OF_LIFE.toNanos()) {
        // A poll is just as empty when Kafka is slow or gone, so only Kafka's word counts as idle.
        if (rows.atEnd() && expired) {
          return;
        }
        lastSign = caughtUp(out);
      }
    }
    throw new Problem(Problem.Kind.UNAVAILABLE, "the node is stopping");
  }

  private static long caughtUp(Writer out) throws IOException {
    out.write(":\n\n");
    out.flush();
    return System.nanoTime();
  }

  private void write(ConsumerRecord<byte[], byte[]> record, Writer out) throws IOException {
    // Before anything is written, since this may fail.
    byte[] value = record.value() == null ? null : asJson.apply(record.value());
    out.write(prefix + Instant.ofEpochMilli(record.timestamp()) + "\",\"row\":");
    if (value == null) {
      String key = record.key() == null ? "" : new String(record.key(), UTF_8);
      out.write("null,\"tombstone\":" + Messages.json(key));
    } else {
      String text = new String(value, UTF_8);
      // In JSON a raw line break is white space. In an event it would start another field.
      out.write(
          isObject(text)
              ? text.replace('\n', ' ').replace('\r', ' ')
              : "null,\"unreadable\":" + Messages.json(text));
    }
    out.write("}\n\n");
  }

  /** Anyone may write to an output topic, so its records are not taken on trust. */
  private static boolean isObject(String value) {
    try (JsonParser parser = Messages.JSON.createParser(value)) {
      return parser.nextToken() == JsonToken.START_OBJECT
          && parser.skipChildren().nextToken() == null;
    } catch (IOException notJson) {
      return false;
    }
  }
}
