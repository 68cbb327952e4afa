package dev.millrace.runtime.report;

/** The properties of a task's RocksDB that status and metrics show. */
public enum StoreGauge {
  FILE_BYTES("total-sst-files-size"),
  MEMTABLE_BYTES("size-all-mem-tables"),
  KEYS("estimate-num-keys"),
  PENDING_COMPACTION_BYTES("estimate-pending-compaction-bytes"),
  BACKGROUND_ERRORS("background-errors");

  private final String metric;

  StoreGauge(String metric) {
    this.metric = metric;
  }

  /** Its name among the metrics of Kafka Streams. */
  String metric() {
    return metric;
  }
}
