package dev.millrace.server.peers;

import static dev.millrace.runtime.KafkaCalls.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.server.access.Hashes;
import dev.millrace.server.kafka.KafkaClients;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.settings.Secrets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A compacted topic in which each node repeats its address, and which holds the key that nodes sign
 * their calls with. Whoever may read it may read all state in Kafka too, so the key needs no other
 * guard, and a cluster needs no set-up. Work is assigned by Kafka Streams, never by this list.
 *
 * <p>Records are {@code v1/node/ID} with an address, and {@code v1/key/UUID} with a key. Of nodes
 * that propose a key at once, the first in the log wins.
 */
final class Directory implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Directory.class);
  private static final String NODE = "v1/node/";
  private static final String KEY = "v1/key/";
  private static final Duration REPEAT = Duration.ofSeconds(3);
  private static final Duration GONE_AFTER = Duration.ofSeconds(12);
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  /** {@code at} is the broker's time, so no two machines' clocks are compared. */
  private record Sighting(Member member, long at) {}

  private final Member self;
  private final TopicPartition log;
  private final Producer<byte[], byte[]> producer;
  private final Consumer<byte[], byte[]> consumer;
  private final Thread follower = new Thread(this::follow, "millrace-directory");
  private final Map<String, Sighting> sightings = new ConcurrentSkipListMap<>();
  private volatile long newest;
  private volatile long heardAt = System.nanoTime();
  private volatile @Nullable String key;

  /** Returns once it knows the key and the other nodes. */
  Directory(KafkaClients kafka, String cluster, Member self) {
    this.self = self;
    log = new TopicPartition("millrace-" + cluster + "-nodes", 0);
    createTopic(kafka);
    producer = kafka.producer(1 << 18, "none");
    consumer = kafka.consumer();
    try {
      consumer.assign(List.of(log));
      writeAndRead(NODE + self.id(), self.address());
      if (key == null) {
        writeAndRead(KEY + UUID.randomUUID(), Hashes.random(32));
      }
    } catch (RuntimeException e) {
      producer.close(Duration.ZERO);
      consumer.close(CloseOptions.timeout(Duration.ZERO));
      throw e;
    }
    follower.start();
  }

  String key() {
    return Objects.requireNonNull(key);
  }

  Duration silence() {
    return Duration.ofNanos(System.nanoTime() - heardAt);
  }

  /** The nodes that have spoken lately, by id. This one is always among them. */
  List<Member> members() {
    return sightings.values().stream()
        .filter(seen -> seen.member().equals(self) || newest - seen.at() <= GONE_AFTER.toMillis())
        .map(Sighting::member)
        .toList();
  }

  /** Tells the others that this node has left. */
  @Override
  public void close() throws InterruptedException {
    consumer.wakeup();
    follower.join(REPEAT.toMillis());
    // The follower may be held up in a send to a Kafka that is away, which closing ends.
    producer.close(Duration.ofSeconds(1));
    follower.join();
  }

  private void createTopic(KafkaClients kafka) {
    kafka.ensureCompacted(
        log.topic(),
        Map.of(
            TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG,
            "LogAppendTime",
            TopicConfig.SEGMENT_MS_CONFIG,
            Long.toString(Duration.ofHours(4).toMillis())));
  }

  private void writeAndRead(String name, String value) {
    long offset = await(producer.send(record(name, value))).offset();
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (consumer.position(log, PATIENCE) <= offset) {
      if (System.nanoTime() - deadline > 0) {
        throw new TimeoutException(log.topic() + " cannot be read");
      }
      consumer.poll(Duration.ofMillis(100)).forEach(this::apply);
    }
  }

  private void follow() {
    long spoke = System.nanoTime();
    try {
      while (true) {
        try {
          consumer.poll(Duration.ofSeconds(1)).forEach(this::apply);
          if (System.nanoTime() - spoke > REPEAT.toNanos()) {
            spoke = System.nanoTime();
            announce(self.address());
          }
        } catch (WakeupException closing) {
          announce(null);
          return;
        } catch (KafkaException e) {
          LOG.warn("cannot read {}: {}", log.topic(), Problem.rootMessage(e), e);
          Thread.sleep(REPEAT.toMillis());
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A lost announcement is made good by the next.
  private void announce(@Nullable String address) {
    try {
      producer.send(record(NODE + self.id(), address));
    } catch (KafkaException | IllegalStateException e) {
      LOG.debug("Could not write to {}", log.topic(), e);
    }
  }

  private void apply(ConsumerRecord<byte[], byte[]> record) {
    String name = record.key() == null ? "" : new String(record.key(), UTF_8);
    String value = record.value() == null ? "" : new String(record.value(), UTF_8);
    newest = record.timestamp();
    heardAt = System.nanoTime();
    if (name.startsWith(KEY) && key == null && !value.isEmpty()) {
      Secrets.add(value);
      key = value;
    } else if (name.startsWith(NODE)) {
      String id = name.substring(NODE.length());
      if (id.equals(self.id())) {
        sightings.put(id, new Sighting(self, record.timestamp()));
      } else if (value.isEmpty()) {
        sightings.remove(id);
      } else {
        sightings.put(id, new Sighting(new Member(id, value), record.timestamp()));
      }
    }
  }

  private ProducerRecord<byte[], byte[]> record(String name, @Nullable String value) {
    return new ProducerRecord<>(
        log.topic(), 0, name.getBytes(UTF_8), value == null ? null : value.getBytes(UTF_8));
  }
}
