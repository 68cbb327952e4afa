package dev.millrace.benchmarks.comparison;

import java.util.Locale;

/** The engines that can be measured. */
public enum EngineName {
  MILLRACE,
  STREAMS,
  FLINK,
  FLINK_ROCKSDB,
  DRAIN;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
