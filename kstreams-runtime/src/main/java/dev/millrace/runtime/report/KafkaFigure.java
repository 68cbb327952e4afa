package dev.millrace.runtime.report;

import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;

/**
 * The metrics of a project's Kafka clients that an operator acts on, summed over its threads. Kafka
 * has thousands for each project, and offers them all through JMX.
 */
enum KafkaFigure {
  CONSUMED("consumed.bytes", "consumer-fetch-manager-metrics", "bytes-consumed-total"),
  PRODUCED("produced.bytes", "producer-metrics", "outgoing-byte-total"),
  SEND_ERRORS("send.errors", "producer-metrics", "record-error-total"),
  SEND_RETRIES("send.retries", "producer-metrics", "record-retry-total"),
  REBALANCES("rebalances", "consumer-coordinator-metrics", "rebalance-total"),
  COMMITS("commits", "stream-thread-metrics", "commit-total"),
  COMMIT_LATENCY("commit.max.milliseconds", "stream-thread-metrics", "commit-latency-max"),
  THREADS("threads", "stream-metrics", "alive-stream-threads");

  private final String meter;
  private final String group;
  private final String metric;

  KafkaFigure(String meter, String group, String metric) {
    this.meter = "millrace.kafka." + meter;
    this.group = group;
    this.metric = metric;
  }

  String meter() {
    return meter;
  }

  boolean isCounter() {
    return metric.endsWith("-total");
  }

  static Map<KafkaFigure, Double> read(Collection<? extends Metric> metrics) {
    Map<KafkaFigure, Double> figures = new EnumMap<>(KafkaFigure.class);
    for (Metric metric : metrics) {
      for (KafkaFigure figure : values()) {
        if (figure.is(metric.metricName())
            && metric.metricValue() instanceof Number value
            && Double.isFinite(value.doubleValue())) {
          figures.merge(
              figure, value.doubleValue(), figure == COMMIT_LATENCY ? Math::max : Double::sum);
        }
      }
    }
    return figures;
  }

  /** A metric that has a topic is a part of the one that has none. */
  private boolean is(MetricName name) {
    return name.name().equals(metric)
        && name.group().equals(group)
        && !name.tags().containsKey("topic");
  }
}
