package dev.millrace.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.benchmarks.comparison.Job;
import dev.millrace.benchmarks.comparison.Peers;
import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.runtime.KafkaCalls;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Plain consumers that only read. Their one output record is how many rows they saw. */
final class Drain implements AutoCloseable {
  private final Job job;
  private final String address;
  private final KafkaProducer<byte[], byte[]> producer;
  private final List<Thread> threads = new ArrayList<>();
  private final AtomicLong rows = new AtomicLong();
  private final AtomicInteger endedPartitions = new AtomicInteger();
  private volatile boolean stopped;

  Drain(Job job, String address) {
    this.job = job;
    this.address = address;
    producer =
        new KafkaProducer<>(
            Broker.clientSettings(address), new ByteArraySerializer(), new ByteArraySerializer());
    for (int i = 0; i < Peers.THREADS; i++) {
      threads.add(new Thread(this::read));
    }
    threads.forEach(Thread::start);
  }

  @Override
  public void close() throws InterruptedException {
    stopped = true;
    for (Thread thread : threads) {
      thread.join();
    }
    producer.close();
  }

  private void read() {
    Map<String, Object> settings = Broker.clientSettings(address);
    settings.putAll(Peers.CONSUMER_SETTINGS);
    settings.put("group.id", job.name());
    settings.put("isolation.level", "read_committed");
    try (var consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.subscribe(List.of(Input.TRADES));
      while (!stopped) {
        var records = consumer.poll(Duration.ofMillis(50));
        int heartbeats = 0;
        for (ConsumerRecord<byte[], byte[]> record : records) {
          heartbeats += record.value() == null ? 1 : 0;
        }
        rows.addAndGet(records.count() - heartbeats);
        if (heartbeats > 0) {
          consumer.commitSync();
          if (endedPartitions.addAndGet(heartbeats) == Broker.PARTITIONS) {
            byte[] count = rows.toString().getBytes(UTF_8);
            KafkaCalls.await(producer.send(new ProducerRecord<>(job.outputTopic(), count)));
          }
        }
      }
    }
  }
}
