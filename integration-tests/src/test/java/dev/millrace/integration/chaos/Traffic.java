package dev.millrace.integration.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.api.RequestException;
import dev.millrace.api.Snapshot;
import dev.millrace.runtime.RecordHeaderNames;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Sends events at a steady rate and asks random nodes for snapshots, whatever is up or down. */
final class Traffic implements AutoCloseable {
  private static final int EVENTS_PER_TICK = 100;
  private static final long TICK_MILLIS = 200;

  final AtomicInteger sent = new AtomicInteger();
  final AtomicInteger snapshots = new AtomicInteger();
  final AtomicInteger refusals = new AtomicInteger();

  private final Rig rig;
  private final KafkaProducer<byte[], byte[]> producer;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Future<Void>> work = new ArrayList<>();
  private final AtomicReference<Exception> unsent = new AtomicReference<>();
  private volatile boolean going = true;

  Traffic(Rig rig) {
    this.rig = rig;
    Map<String, Object> settings = rig.clientSettings();
    settings.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, Integer.MAX_VALUE);
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    work.add(threads.submit(this::feed));
  }

  /** Call it once every symbol has a quote in the window. */
  void startAsking() {
    work.add(threads.submit(this::ask));
  }

  /** Stops, and moves the clock past all that the events have set going. Gives that time. */
  Instant finish() throws InterruptedException, ExecutionException {
    going = false;
    for (Future<Void> each : work) {
      each.get();
    }
    Instant end = Instant.ofEpochMilli(sent.get() + 5_000L);
    for (String stream : List.of(".Trades", ".Quotes")) {
      for (int partition = 0; partition < Rig.PARTITIONS; partition++) {
        var heartbeat =
            new ProducerRecord<byte[], byte[]>(Workload.PROJECT + stream, partition, null, null);
        heartbeat.headers().add(RecordHeaderNames.CLOCK, end.toString().getBytes(UTF_8));
        producer.send(heartbeat).get();
      }
    }
    assertThat(unsent.get()).isNull();
    return end;
  }

  @Override
  public void close() {
    going = false;
    threads.shutdownNow();
    producer.close(Duration.ZERO);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
  private Void feed() throws InterruptedException {
    while (going) {
      for (int i = 0; i < EVENTS_PER_TICK; i++) {
        Workload.Event event = Workload.Event.number(sent.getAndIncrement());
        producer.send(
            new ProducerRecord<>(
                event.topic(), event.id() % Rig.PARTITIONS, null, event.json().getBytes(UTF_8)),
            (record, failure) -> unsent.compareAndSet(null, failure));
      }
      Thread.sleep(TICK_MILLIS);
    }
    return null;
  }

  /**
   * An answer has a true quote of every symbol. Anything else must say that it is worth a retry.
   */
  private Void ask() throws InterruptedException {
    for (int turn = 0; going; turn++) {
      try {
        Snapshot answer =
            rig.clients
                .get(turn % Rig.SIZE)
                .query(Workload.PROJECT, "SELECT symbol, id, amount FROM Latest", List.of());
        assertThat(answer.rows().stream().map(row -> row.get(0).asText()))
            .hasSize(Workload.SYMBOLS)
            .doesNotHaveDuplicates();
        for (List<JsonNode> row : answer.rows()) {
          Workload.Event quote = Workload.Event.number(row.get(1).asInt());
          assertThat(List.of(true, row.get(0).asText(), row.get(2).asInt()))
              .isEqualTo(List.of(quote.isQuote(), quote.symbol(), quote.amount()));
        }
        snapshots.incrementAndGet();
      } catch (RequestException e) {
        assertThat(e.unreachable()).as("retryable: %s", e.getMessage()).isTrue();
        refusals.incrementAndGet();
      }
      Thread.sleep(500);
    }
    return null;
  }
}
