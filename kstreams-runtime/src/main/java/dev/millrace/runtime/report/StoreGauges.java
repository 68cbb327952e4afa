package dev.millrace.runtime.report;

import dev.millrace.model.Micros;
import java.util.EnumMap;
import java.util.Map;
import org.apache.kafka.common.Metric;
import org.apache.kafka.streams.processor.api.ProcessingContext;

/**
 * Reads a task's {@link StoreGauge}s. Only the task's own thread may: Kafka Streams calls RocksDB
 * for them with no lock, so another thread could call into a database that is being closed.
 */
public final class StoreGauges {
  private final Map<StoreGauge, Metric> metrics = new EnumMap<>(StoreGauge.class);
  private Map<StoreGauge, Long> values = Map.of();
  private long dueAt;

  public StoreGauges(ProcessingContext context) {
    String task = context.taskId().toString();
    for (Metric metric : context.metrics().metrics().values()) {
      if (task.equals(metric.metricName().tags().get("task-id"))) {
        for (StoreGauge gauge : StoreGauge.values()) {
          if (gauge.metric().equals(metric.metricName().name())) {
            metrics.put(gauge, metric);
          }
        }
      }
    }
  }

  /** At most a second old. */
  public Map<StoreGauge, Long> read() {
    long now = SteadyClock.micros();
    if (now >= dueAt) {
      dueAt = now + 1_000 * Micros.PER_MILLI;
      Map<StoreGauge, Long> fresh = new EnumMap<>(StoreGauge.class);
      metrics.forEach(
          (gauge, metric) -> fresh.put(gauge, ((Number) metric.metricValue()).longValue()));
      values = fresh;
    }
    return values;
  }
}
