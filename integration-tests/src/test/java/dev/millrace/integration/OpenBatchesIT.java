package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.runtime.KafkaCalls;
import dev.millrace.runtime.streams.OpenBatches;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The short cut into a producer's batches, against the producer's own {@code send}. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the commit.
class OpenBatchesIT {
  private static final int PARTITIONS = 3;
  private static final int TRANSACTIONS = 8;
  private static final int RECORDS = 1_500;

  private final TestKafka kafka = TestKafka.shared();
  private int added;

  @ParameterizedTest
  @CsvSource({"1, none, 0", "2, none, 100", "3, lz4, 5"})
  void randomTransactionsLeaveTheSameRecords(long seed, String compression, int linger) {
    Map<String, Object> settings =
        Map.of("compression.type", compression, "linger.ms", linger, "batch.size", 8_192);
    String plain = newTopic();
    String shortened = newTopic();
    try (var producer = producer(plain, settings)) {
      play(seed, plain, producer, producer::send);
    }
    try (var producer = producer(shortened, settings)) {
      play(seed, shortened, producer, shortCut(producer, settings));
    }

    assertThat(contents(shortened)).hasSize(PARTITIONS).isEqualTo(contents(plain));
    assertThat(added).isGreaterThan(RECORDS);
  }

  @Test
  void aProducerThatPlacesRecordsItsOwnWayIsLeftAlone() {
    Map<String, Object> settings = Map.of("partitioner.ignore.keys", true, "linger.ms", 100);
    String topic = newTopic();
    try (var producer = producer(topic, settings)) {
      play(4, topic, producer, shortCut(producer, settings));
    }

    assertThat(contents(topic)).isNotEmpty();
    assertThat(added).isZero();
  }

  @Test
  void anAddedRecordThatTheBrokerRefusesFailsTheCommit() {
    String topic = newTopic(Map.of("cleanup.policy", "compact"));
    Map<String, Object> settings = Map.of("linger.ms", 60_000);
    try (var producer = producer(topic, settings)) {
      var send = shortCut(producer, settings);
      producer.beginTransaction();
      send.accept(new ProducerRecord<>(topic, 0, 1L, new byte[1], new byte[1]));
      send.accept(new ProducerRecord<>(topic, 0, 1L, null, new byte[1]));

      assertThat(added).isOne();
      assertThatThrownBy(producer::commitTransaction).isInstanceOf(KafkaException.class);
      producer.abortTransaction();
    }
    assertThat(contents(topic)).isEmpty();
  }

  private Consumer<ProducerRecord<byte[], byte[]>> shortCut(
      KafkaProducer<byte[], byte[]> producer, Map<String, Object> settings) {
    OpenBatches batches = new OpenBatches(producer, settings);
    return record -> {
      if (batches.add(record, null) != null) {
        added++;
      } else {
        producer.send(record);
        batches.refresh(record.topic());
      }
    };
  }

  /** Every third transaction is aborted. */
  private static void play(
      long seed,
      String topic,
      KafkaProducer<byte[], byte[]> producer,
      Consumer<ProducerRecord<byte[], byte[]>> send) {
    Random random = new Random(seed);
    for (int transaction = 0; transaction < TRANSACTIONS; transaction++) {
      producer.beginTransaction();
      for (int count = 0; count < RECORDS; count++) {
        send.accept(record(topic, random));
      }
      if (transaction % 3 == 1) {
        producer.abortTransaction();
      } else {
        producer.commitTransaction();
      }
    }
  }

  /** Some have no key, some no value, some a header, and a few are larger than a batch. */
  private static ProducerRecord<byte[], byte[]> record(String topic, Random random) {
    byte[] key = random.nextInt(4) == 0 ? null : bytes(random, 6);
    Integer partition = key == null || random.nextBoolean() ? random.nextInt(PARTITIONS) : null;
    byte[] value =
        random.nextInt(10) == 0 ? null : bytes(random, random.nextInt(200) == 0 ? 20_000 : 60);
    var record = new ProducerRecord<>(topic, partition, (long) random.nextInt(1 << 30), key, value);
    if (random.nextInt(20) == 0) {
      record.headers().add("note", bytes(random, 4));
    }
    return record;
  }

  private static byte[] bytes(Random random, int most) {
    byte[] bytes = new byte[random.nextInt(most)];
    random.nextBytes(bytes);
    return bytes;
  }

  private Map<Integer, List<String>> contents(String topic) {
    Map<Integer, List<String>> records = new TreeMap<>();
    kafka.readCommitted(
        topic,
        record ->
            records
                .computeIfAbsent(record.partition(), partition -> new ArrayList<>())
                .add(
                    "%d %s %d %s"
                        .formatted(
                            record.timestamp(),
                            Arrays.toString(record.key()),
                            Arrays.hashCode(record.value()),
                            record.headers())));
    return records;
  }

  private KafkaProducer<byte[], byte[]> producer(String id, Map<String, Object> settings) {
    Map<String, Object> all = new TreeMap<>(settings);
    all.put("transactional.id", id);
    var producer = kafka.producer(all);
    producer.initTransactions();
    return producer;
  }

  private String newTopic() {
    return newTopic(Map.of("retention.ms", "-1"));
  }

  private String newTopic(Map<String, String> settings) {
    var topic = new NewTopic(TestKafka.uniqueName("batches"), PARTITIONS, (short) 1);
    KafkaCalls.await(kafka.admin().createTopics(List.of(topic.configs(settings))).all());
    KafkaCalls.repeatWhile(KafkaException.class, () -> kafka.ends(topic.name()));
    return topic.name();
  }
}
