package dev.millrace.model.plan;

import java.util.Locale;

/** The FORMAT of a stream: how the values of its topic's records are written. */
public enum RecordFormat {
  JSON,
  CSV,
  AVRO,
  PROTOBUF,
  XML;

  /** Whether its records name their schema by an id that a Schema Registry knows. */
  public boolean needsRegistry() {
    return this == AVRO || this == PROTOBUF;
  }

  /** As programs write it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
