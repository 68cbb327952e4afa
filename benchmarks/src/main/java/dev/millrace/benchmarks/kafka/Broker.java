package dev.millrace.benchmarks.kafka;

import static dev.millrace.runtime.KafkaCalls.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.RecordHeaderNames;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The one broker, in its own JVM, and the input on it. */
public final class Broker implements AutoCloseable {
  public static final String INPUT = "trades";
  public static final int PARTITIONS = 4;

  private final Child child;
  private final String address;
  private final Admin admin;

  public Broker(Path launcher, Path folder) throws IOException, InterruptedException {
    int port = Child.freePort();
    var command =
        new ProcessBuilder(
            launcher.toString(), "broker", "--port=" + port, "--dir=" + folder.resolve("broker"));
    child = new Child(command, folder.resolve("broker.log"));
    child.awaitListening(port);
    address = "127.0.0.1:" + port;
    admin = Admin.create(clientSettings(address));
  }

  public static Map<String, Object> clientSettings(String address) {
    return new HashMap<>(Map.of("bootstrap.servers", address));
  }

  /** By partition, the offsets that a reader at that isolation level is given. */
  public static Map<TopicPartition, Long> offsets(
      Admin admin, String topic, OffsetSpec which, IsolationLevel isolation) {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    for (int partition = 0; partition < PARTITIONS; partition++) {
      request.put(new TopicPartition(topic, partition), which);
    }
    Map<TopicPartition, Long> offsets = new HashMap<>();
    await(admin.listOffsets(request, new ListOffsetsOptions(isolation)).all())
        .forEach((partition, found) -> offsets.put(partition, found.offset()));
    return offsets;
  }

  public String address() {
    return address;
  }

  public Admin admin() {
    return admin;
  }

  public Map<TopicPartition, Long> ends(String topic, IsolationLevel isolation) {
    return offsets(admin, topic, OffsetSpec.latest(), isolation);
  }

  public void createTopic(String name) {
    var topic = new NewTopic(name, PARTITIONS, (short) 1).configs(Map.of("retention.ms", "-1"));
    await(admin.createTopics(List.of(topic)).all());
  }

  public void deleteTopic(String name) {
    await(admin.deleteTopics(List.of(name)).all());
  }

  /** Loads the trades, keyed by symbol, and ends each partition with a heartbeat. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
  public void load(int rows) {
    createTopic(INPUT);
    Map<String, Object> settings = clientSettings(address);
    settings.put("batch.size", 128 << 10);
    settings.put("linger.ms", 100);
    Json<Trade> json = new Json<>(Trade.class);
    AtomicReference<Exception> failure = new AtomicReference<>();
    try (var producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer())) {
      for (int index = 0; index < rows; index++) {
        Trade trade = Trade.number(index);
        byte[] key = trade.symbol().getBytes(UTF_8);
        producer.send(
            new ProducerRecord<>(INPUT, null, trade.ts(), key, json.write(trade)),
            (sent, exception) -> failure.compareAndSet(null, exception));
      }
      long end = Trade.FIRST_MILLI + rows;
      byte[] clock = Instant.ofEpochMilli(end).toString().getBytes(UTF_8);
      for (int partition = 0; partition < PARTITIONS; partition++) {
        var heartbeat = new ProducerRecord<byte[], byte[]>(INPUT, partition, end, null, null);
        heartbeat.headers().add(RecordHeaderNames.CLOCK, clock);
        await(producer.send(heartbeat));
      }
    }
    if (failure.get() != null) {
      throw new KafkaException("the input could not be loaded", failure.get());
    }
  }

  @Override
  public void close() {
    admin.close();
    child.close();
  }
}
