package dev.millrace.benchmarks.comparison;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Checks the committed output of one job. */
public interface Verifier {
  void add(ConsumerRecord<byte[], byte[]> record);

  /** After the last record: what was wrong, or null if nothing was. */
  @Nullable String fault();
}
