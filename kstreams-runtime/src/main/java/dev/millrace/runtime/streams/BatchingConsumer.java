package dev.millrace.runtime.streams;

import dev.millrace.runtime.TopicException;
import dev.millrace.runtime.report.SteadyClock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.InvalidOffsetException;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * The main consumer of a stream thread. It shows Kafka Streams one stand-in record for all that a
 * poll brought from a partition, which spares every row Streams' own queueing and metrics; the task
 * then fetches the real records from here.
 *
 * <p>A stand-in has the offset of its <em>first</em> record, and the poll's next offsets are passed
 * on. Streams commits the offset of the first stand-in that it has not processed, or else the next
 * offset, so a commit never passes a record that no task has seen.
 */
final class BatchingConsumer extends KafkaConsumer<byte[], byte[]> {
  static final int FULL_POLL = 5_000;

  /** A thread that was behind still counts as such for this long, while a fetch is under way. */
  private static final long BEHIND_MICROS = 100_000;

  private static final ThreadLocal<BatchingConsumer> OF_THREAD = new ThreadLocal<>();

  private final Map<TopicPartition, ArrayDeque<List<ConsumerRecord<byte[], byte[]>>>> batches =
      new HashMap<>();
  private final Set<TopicPartition> busy = new HashSet<>();
  private final Set<TopicPartition> held = new HashSet<>();
  private final Set<TopicPartition> pausedForThisPoll = new HashSet<>();
  private final Set<TopicPartition> parked = new HashSet<>();

  /** Whether the latest poll left records waiting. Its own may take any time to process. */
  private boolean leftMore;

  private long behindUntil;

  BatchingConsumer(Map<String, Object> config) {
    super(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  /** The consumer of the calling stream thread. */
  static BatchingConsumer ofThread() {
    return OF_THREAD.get();
  }

  @Override
  public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
    OF_THREAD.set(this);
    if (leftMore) {
      behindUntil = SteadyClock.micros() + BEHIND_MICROS;
    }
    ConsumerRecords<byte[], byte[]> polled = pollUnheld(busy.isEmpty() ? timeout : Duration.ZERO);
    leftMore = polled.count() >= FULL_POLL;
    if (polled.isEmpty()) {
      return polled;
    }
    Map<TopicPartition, List<ConsumerRecord<byte[], byte[]>>> standIns = new HashMap<>();
    for (TopicPartition partition : polled.partitions()) {
      List<ConsumerRecord<byte[], byte[]>> records = polled.records(partition);
      batches.computeIfAbsent(partition, key -> new ArrayDeque<>()).add(records);
      // Large records fill a fetch long before they fill a poll.
      leftMore |= currentLag(partition).orElse(0) >= records.size();
      standIns.put(partition, List.of(standIn(records.get(0))));
    }
    return new ConsumerRecords<>(standIns, polled.nextOffsets());
  }

  @Override
  public void pause(Collection<TopicPartition> partitions) {
    // A rebalance within a poll may pause a partition for reasons of its own.
    partitions.forEach(pausedForThisPoll::remove);
    super.pause(partitions);
  }

  /** The records for which a stand-in with this offset stands. */
  List<ConsumerRecord<byte[], byte[]>> take(TopicPartition partition, long offset) {
    var waiting = batches.get(partition);
    var batch = waiting == null ? null : waiting.poll();
    if (batch == null || batch.get(0).offset() != offset) {
      throw new IllegalStateException("no batch of " + partition + " begins at offset " + offset);
    }
    return batch;
  }

  /** Every record before this offset has been taken, or is none for a reader; -1 if unknown. */
  long takenUpTo(TopicPartition partition) {
    var waiting = batches.get(partition);
    if (waiting != null && !waiting.isEmpty()) {
      return waiting.element().get(0).offset();
    }
    try {
      return assignment().contains(partition) ? position(partition, Duration.ZERO) : -1;
    } catch (TimeoutException | InvalidOffsetException noPositionYet) {
      return -1;
    }
  }

  /**
   * Says whether a partition's task has work left over, which no poll should then wait before.
   *
   * @param hold whether to fetch no more of the partition, be the task busy or waiting
   */
  void setBusy(TopicPartition partition, boolean isBusy, boolean hold) {
    if (isBusy) {
      busy.add(partition);
    } else {
      busy.remove(partition);
    }
    if (hold) {
      held.add(partition);
    } else {
      held.remove(partition);
    }
  }

  /** Says whether to fetch no more of a partition, although its task is idle. */
  void setParked(TopicPartition partition, boolean isParked) {
    if (isParked) {
      parked.add(partition);
    } else {
      parked.remove(partition);
    }
  }

  /** Forgets a partition whose task starts or stops, as Kafka Streams forgets its stand-ins. */
  void forget(TopicPartition partition) {
    batches.remove(partition);
    parked.remove(partition);
    setBusy(partition, false, false);
  }

  /** Whether this thread is working through a backlog. */
  boolean isBehind(long now) {
    return leftMore || now < behindUntil || !busy.isEmpty();
  }

  private ConsumerRecords<byte[], byte[]> pollUnheld(Duration timeout) {
    if (!held.isEmpty() || !parked.isEmpty()) {
      pausedForThisPoll.addAll(parked);
      pausedForThisPoll.addAll(held);
      pausedForThisPoll.retainAll(assignment());
      pausedForThisPoll.removeAll(paused());
      super.pause(pausedForThisPoll);
    }
    try {
      return super.poll(timeout);
    } catch (OffsetOutOfRangeException e) {
      // Without its cause, for which Kafka Streams would skip to the records that are left.
      throw new TopicException(
          "records were deleted before the project read them (partition and next offset: "
              + e.offsetOutOfRangePartitions()
              + "); give the topic more retention, then drop the project and deploy it again");
    } finally {
      if (!pausedForThisPoll.isEmpty()) {
        pausedForThisPoll.retainAll(assignment());
        resume(pausedForThisPoll);
        pausedForThisPoll.clear();
      }
    }
  }

  /** Its timestamp is the wall clock, because changelog records take theirs from it. */
  private static ConsumerRecord<byte[], byte[]> standIn(ConsumerRecord<byte[], byte[]> first) {
    return new ConsumerRecord<>(
        first.topic(),
        first.partition(),
        first.offset(),
        System.currentTimeMillis(),
        TimestampType.CREATE_TIME,
        0,
        0,
        null,
        null,
        new RecordHeaders(),
        first.leaderEpoch(),
        Optional.empty());
  }
}
