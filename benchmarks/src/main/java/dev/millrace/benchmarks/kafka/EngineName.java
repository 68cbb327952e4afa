package dev.millrace.benchmarks.kafka;

import java.util.Locale;

/** The engines that can be measured. */
enum EngineName {
  MILLRACE,
  STREAMS,
  DRAIN;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
