package dev.millrace.benchmarks.scale;

import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.benchmarks.kafka.Child;
import dev.millrace.benchmarks.kafka.Json;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The two ends of something that passes rows on: sends at a steady rate, and times each row. */
final class Pipeline implements AutoCloseable {
  static final int ROWS_PER_SECOND = 5_000;

  private static final long SPACING_NANOS = 1_000_000_000 / ROWS_PER_SECOND;
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final int TAGS = 1_000;

  /** A row, in and out. */
  public record Ping(long id, int tag) {}

  /** Percentiles, in milliseconds. */
  record Delays(double median, double p99) {}

  private final Json<Ping> json = new Json<>(Ping.class);
  private final Child process;
  private final String input;
  private final KafkaProducer<byte[], byte[]> producer;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private long sent;

  Pipeline(Broker broker, Child process, String input, String output) {
    this.process = process;
    this.input = input;
    Map<String, Object> settings = Broker.clientSettings(broker.address());
    producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    settings.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    List<TopicPartition> partitions =
        consumer.partitionsFor(output).stream()
            .map(partition -> new TopicPartition(output, partition.partition()))
            .toList();
    consumer.assign(partitions);
  }

  /**
   * Fails unless each row comes out once. A row is timed from when it was due to be sent, so a
   * sender that is held up hides no delay.
   */
  Delays time(int rows) {
    long first = sent;
    sent += rows;
    long start = System.nanoTime();
    CompletableFuture<Void> sending =
        CompletableFuture.runAsync(
            () -> send(first, rows, start), work -> new Thread(work).start());
    long[] delays = new long[rows];
    for (int received = 0; received < rows; ) {
      var records = consumer.poll(Duration.ofMillis(100));
      long now = System.nanoTime() - start;
      for (ConsumerRecord<byte[], byte[]> record : records) {
        Ping ping = json.read(record.value());
        int index = (int) (ping.id() - first);
        if (index < 0 || index >= rows || delays[index] != 0 || !ping.equals(ping(ping.id()))) {
          throw new IllegalStateException("wrong or repeated: " + ping);
        }
        delays[index] = now - index * SPACING_NANOS;
        received++;
      }
      process.requireAlive();
      if (now > rows * SPACING_NANOS + PATIENCE.toNanos()) {
        throw new IllegalStateException((rows - received) + " rows of " + input + " are missing");
      }
    }
    sending.join();
    Arrays.sort(delays);
    return new Delays(delays[rows / 2] / 1e6, delays[rows * 99 / 100] / 1e6);
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A row that is lost is missed at the other end.
  private void send(long first, int rows, long start) {
    for (int index = 0; index < rows; index++) {
      while (System.nanoTime() - start < index * SPACING_NANOS) {
        LockSupport.parkNanos(SPACING_NANOS);
      }
      byte[] value = json.write(ping(first + index));
      producer.send(new ProducerRecord<>(input, index % Broker.PARTITIONS, null, value));
    }
  }

  private static Ping ping(long id) {
    return new Ping(id, (int) (id % TAGS));
  }
}
