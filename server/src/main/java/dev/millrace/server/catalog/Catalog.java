package dev.millrace.server.catalog;

import static dev.millrace.runtime.KafkaCalls.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.KafkaCalls;
import dev.millrace.server.kafka.KafkaClients;
import dev.millrace.server.problem.Problem;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows a cluster's catalog topic, and writes to it.
 *
 * <p>Records are keyed by application id, not by name, so compaction never lets a later deploy of a
 * name replace an earlier one. The project of a name is the first of its entries in the log. All
 * that happens to it later is told in {@link Note}s, whose keys go on after a slash.
 */
public final class Catalog implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Catalog.class);
  private static final int ENTRY_BYTES = 96 << 20;
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private final KafkaClients kafka;
  private final TopicPartition log;
  private final Producer<byte[], byte[]> producer;
  private final Consumer<byte[], byte[]> consumer;
  private final Thread follower = new Thread(this::follow, "millrace-catalog");

  /** By application id, in the order of the log. */
  private final Map<String, Entry> entries = new LinkedHashMap<>();

  /** By application id and then by their own keys, in the order of the log. */
  private final Map<String, Map<String, Note>> notes = new HashMap<>();

  private long position;
  private volatile Runnable listener = () -> {};

  private Catalog(KafkaClients kafka, String topic) {
    this.kafka = kafka;
    log = new TopicPartition(topic, 0);
    producer = kafka.producer(ENTRY_BYTES, "gzip");
    consumer = kafka.consumer();
  }

  /** Creates the topic if it is missing, and returns when it has been read to its end. */
  public static Catalog open(KafkaClients kafka, String cluster) {
    Catalog catalog = new Catalog(kafka, "millrace-" + cluster + "-catalog");
    catalog.follower.start();
    try {
      catalog.createTopic();
      KafkaCalls.repeatWhile(
          UnknownTopicOrPartitionException.class, () -> catalog.catchUp(new ListOffsetsOptions()));
      return catalog;
    } catch (RuntimeException e) {
      catalog.close();
      throw e;
    }
  }

  /** Calls the listener now, and after each change but before any waiting call returns. */
  public synchronized void onChange(Runnable newListener) {
    listener = newListener;
    newListener.run();
  }

  /** Waits until all that any node has written so far has been read. */
  public void catchUp() {
    catchUp(new ListOffsetsOptions().timeoutMs(KafkaClients.REACH_MILLIS));
  }

  private void catchUp(ListOffsetsOptions options) {
    var ends = kafka.admin().listOffsets(Map.of(log, OffsetSpec.latest()), options);
    long end = await(ends.partitionResult(log)).offset();
    waitUntil(() -> position >= end);
  }

  /** The projects, by name. */
  public synchronized Map<String, Orders> projects() {
    Map<String, Orders> projects = new TreeMap<>();
    for (Entry entry : entries.values()) {
      if (!entry.dropping()) {
        projects.computeIfAbsent(entry.name(), name -> Orders.of(entry, notesOf(entry)));
      }
    }
    return projects;
  }

  /** Adds notes on a project, and returns when they have been read back. */
  public void note(Entry project, List<? extends Note> added) {
    Map<String, byte @Nullable []> records = new LinkedHashMap<>();
    added.forEach(note -> records.put(keyOf(project, note), CatalogFormat.write(note)));
    write(records);
  }

  /** Removes notes, in their order. */
  public void erase(Entry project, List<Note> removed) {
    Map<String, byte @Nullable []> records = new LinkedHashMap<>();
    removed.forEach(note -> records.put(keyOf(project, note), null));
    write(records);
  }

  /** All entries: also those being dropped, and those that lost to another of their name. */
  public synchronized List<Entry> entries() {
    return List.copyOf(entries.values());
  }

  /** Writes an entry and says whether it is the first of its name. If not, it is withdrawn. */
  public boolean add(Entry entry) {
    write(entry.applicationId(), CatalogFormat.write(entry));
    Orders first = projects().get(entry.name());
    if (first != null && first.entry().applicationId().equals(entry.applicationId())) {
      return true;
    }
    write(entry.applicationId(), CatalogFormat.write(entry.dropped()));
    return false;
  }

  /** Marks every entry of a name as dropping, and waits until some node has cleaned up. */
  public void drop(String name) {
    List<Entry> named = entries().stream().filter(entry -> entry.name().equals(name)).toList();
    // Last first, so that an entry which lost is at no moment the first.
    for (int i = named.size() - 1; i >= 0; i--) {
      write(named.get(i).applicationId(), CatalogFormat.write(named.get(i).dropped()));
    }
    try {
      waitUntil(() -> named.stream().noneMatch(each -> entries.containsKey(each.applicationId())));
    } catch (TimeoutException e) {
      throw new Problem(
          Problem.Kind.FAILED,
          name
              + " is dropped, but its internal topics are not deleted yet; the node keeps trying, and its log says why",
          e);
    }
  }

  /** Removes a dropping entry, after all that belonged to it. */
  public void forget(Entry entry) {
    erase(entry, notesOf(entry));
    write(entry.applicationId(), null);
  }

  @Override
  public void close() {
    consumer.wakeup();
    producer.close(Duration.ZERO);
    try {
      follower.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void createTopic() {
    kafka.ensureCompacted(
        log.topic(), Map.of(TopicConfig.MAX_MESSAGE_BYTES_CONFIG, Integer.toString(ENTRY_BYTES)));
  }

  private synchronized List<Note> notesOf(Entry entry) {
    return List.copyOf(notes.getOrDefault(entry.applicationId(), Map.of()).values());
  }

  private static String keyOf(Entry project, Note note) {
    return project.applicationId() + "/" + note.key();
  }

  private void write(String key, byte @Nullable [] value) {
    write(Collections.singletonMap(key, value));
  }

  private void write(Map<String, byte @Nullable []> records) {
    List<Future<RecordMetadata>> sent = new ArrayList<>();
    records.forEach(
        (key, value) ->
            sent.add(
                producer.send(new ProducerRecord<>(log.topic(), 0, key.getBytes(UTF_8), value))));
    long last = sent.stream().mapToLong(each -> await(each).offset()).max().orElse(-1);
    waitUntil(() -> position > last);
  }

  private synchronized void waitUntil(BooleanSupplier done) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!done.getAsBoolean()) {
      if (System.nanoTime() - deadline > 0) {
        throw new TimeoutException("the catalog is not being read");
      }
      try {
        wait(1_000);
      } catch (InterruptedException e) {
        throw new InterruptException(e);
      }
    }
  }

  private void follow() {
    consumer.assign(List.of(log));
    try {
      while (true) {
        try {
          var records = consumer.poll(Duration.ofSeconds(1));
          var next = records.nextOffsets().get(log);
          if (next != null) {
            apply(records, next.offset());
          }
        } catch (WakeupException closing) {
          return;
        } catch (KafkaException e) {
          LOG.warn("cannot read the catalog {}: {}", log.topic(), Problem.rootMessage(e), e);
          Thread.sleep(5_000);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  private void apply(String key, byte @Nullable [] value) throws IOException {
    int slash = key.indexOf('/');
    if (slash < 0 && value == null) {
      entries.remove(key);
      notes.remove(key);
    } else if (slash < 0) {
      entries.put(key, CatalogFormat.read(Objects.requireNonNull(value), Entry.class));
    } else if (value == null) {
      notes.getOrDefault(key.substring(0, slash), new HashMap<>()).remove(key);
    } else {
      notes
          .computeIfAbsent(key.substring(0, slash), id -> new LinkedHashMap<>())
          .put(key, CatalogFormat.read(value, Note.class));
    }
  }

  private synchronized void apply(Iterable<ConsumerRecord<byte[], byte[]>> records, long next) {
    for (ConsumerRecord<byte[], byte[]> record : records) {
      String key = record.key() == null ? "" : new String(record.key(), UTF_8);
      try {
        apply(key, record.value());
      } catch (IOException e) {
        LOG.warn("ignoring '{}' in the catalog {}: {}", key, log.topic(), e.getMessage(), e);
      }
    }
    position = next;
    listener.run();
    notifyAll();
  }
}
