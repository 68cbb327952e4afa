package dev.millrace.runtime.report;

import dev.millrace.model.status.Diagnosis.Restore;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.processor.StandbyUpdateListener;
import org.apache.kafka.streams.processor.StateRestoreListener;
import org.apache.kafka.streams.processor.TaskId;

/** What Kafka Streams tells of one project: restores, standby tasks and its clients' metrics. */
final class StreamsWatch implements StateRestoreListener, StandbyUpdateListener {
  private record Span(String store, long start, long at, long end) {}

  private final KafkaStreams streams;
  private final Map<TopicPartition, Span> restores = new ConcurrentHashMap<>();
  private final Map<TopicPartition, String> standbys = new ConcurrentHashMap<>();

  StreamsWatch(KafkaStreams streams) {
    this.streams = streams;
  }

  List<Restore> restoring() {
    return restores.entrySet().stream()
        .map(
            entry -> {
              Span span = entry.getValue();
              long total = Math.max(0, span.end() - span.start());
              long done = Math.min(total, span.at() - span.start());
              return new Restore(span.store(), entry.getKey().partition(), done, total);
            })
        .sorted(Comparator.comparing(Restore::store).thenComparing(Restore::partition))
        .toList();
  }

  /** A task has one logged store. */
  int standbyTasks() {
    return standbys.size();
  }

  Collection<? extends Metric> metrics() {
    return streams.metrics().values();
  }

  @Override
  public void onRestoreStart(TopicPartition changelog, String store, long start, long end) {
    standbys.remove(changelog);
    restores.put(changelog, new Span(store, start, start, end));
  }

  @Override
  public void onBatchRestored(TopicPartition changelog, String store, long offset, long records) {
    restores.computeIfPresent(
        changelog, (key, span) -> new Span(store, span.start(), offset + 1, span.end()));
  }

  @Override
  public void onRestoreEnd(TopicPartition changelog, String store, long records) {
    restores.remove(changelog);
  }

  @Override
  public void onRestoreSuspended(TopicPartition changelog, String store, long records) {
    restores.remove(changelog);
  }

  @Override
  public void onUpdateStart(TopicPartition changelog, String store, long start) {
    restores.remove(changelog);
    standbys.put(changelog, store);
  }

  @Override
  public void onBatchLoaded(
      TopicPartition changelog, String store, TaskId task, long offset, long records, long end) {}

  @Override
  public void onUpdateSuspended(
      TopicPartition changelog, String store, long offset, long end, SuspendReason reason) {
    standbys.remove(changelog);
  }
}
