package dev.millrace.benchmarks.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.MillraceClient;
import dev.millrace.api.ProjectInfo;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Sends JSON records to the topics of a project, over all partitions, and waits for their effect.
 */
public final class Loader implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(30);

  private final KafkaProducer<byte[], byte[]> producer;
  private final AtomicReference<Exception> failure = new AtomicReference<>();

  public Loader(Broker broker) {
    Map<String, Object> settings = Broker.clientSettings(broker.address());
    settings.put(ProducerConfig.BATCH_SIZE_CONFIG, 128 << 10);
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
  public void send(String topic, int number, String json) {
    producer.send(
        new ProducerRecord<>(topic, number % Broker.PARTITIONS, null, json.getBytes(UTF_8)),
        (sent, exception) -> failure.compareAndSet(null, exception));
  }

  /** Returns when a running project has committed all that follows from the records sent so far. */
  public void awaitEffect(MillraceClient client, String project) throws InterruptedException {
    producer.flush();
    if (failure.get() != null) {
      throw new KafkaException("the input could not be loaded", failure.get());
    }
    Instant sent = Instant.now();
    await(
        "the input to be read",
        () -> {
          ProjectInfo status = client.status(project);
          return status.tasks() == status.plannedTasks()
              && status.clock() != null
              && Instant.parse(status.clock()).isAfter(sent);
        });
  }

  public static void await(String what, BooleanSupplier happened) throws InterruptedException {
    long start = System.nanoTime();
    while (!happened.getAsBoolean()) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new IllegalStateException("waited in vain for " + what);
      }
      Thread.sleep(200);
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
