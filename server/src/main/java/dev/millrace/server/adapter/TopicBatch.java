package dev.millrace.server.adapter;

import dev.millrace.connectors.adapter.Offsets;
import dev.millrace.model.Row;
import dev.millrace.model.adapter.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/**
 * Records of an output topic as a batch of rows.
 *
 * @param before the offsets ahead of its first record
 */
record TopicBatch(
    Map<Integer, Long> before,
    List<ConsumerRecord<byte[], byte[]>> records,
    List<Row> rows,
    BiConsumer<ConsumerRecord<byte[], byte[]>, String> rejections)
    implements Batch {

  /** The records of a poll, merged by time as far as the order of each partition allows. */
  static List<ConsumerRecord<byte[], byte[]>> merge(ConsumerRecords<byte[], byte[]> polled) {
    record Head(List<ConsumerRecord<byte[], byte[]>> partition, int index) {
      ConsumerRecord<byte[], byte[]> record() {
        return partition.get(index);
      }
    }
    PriorityQueue<Head> heads =
        new PriorityQueue<>(Comparator.comparingLong(head -> head.record().timestamp()));
    polled.partitions().forEach(partition -> heads.add(new Head(polled.records(partition), 0)));
    List<ConsumerRecord<byte[], byte[]>> merged = new ArrayList<>(polled.count());
    while (!heads.isEmpty()) {
      Head head = heads.remove();
      merged.add(head.record());
      if (head.index() + 1 < head.partition().size()) {
        heads.add(new Head(head.partition(), head.index() + 1));
      }
    }
    return merged;
  }

  @Override
  public String positionAfter(int count) {
    Map<Integer, Long> offsets = new TreeMap<>(before);
    records.subList(0, count).forEach(each -> offsets.put(each.partition(), each.offset() + 1));
    return Offsets.format(offsets);
  }

  @Override
  public void reject(int index, String detail) {
    rejections.accept(records.get(index), detail);
  }
}
