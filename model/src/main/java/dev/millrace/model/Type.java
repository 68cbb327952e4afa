package dev.millrace.model;

/** The types of CCL. TIMESTAMP and INTERVAL count microseconds. */
public enum Type {
  BOOLEAN,
  INTEGER,
  LONG,
  FLOAT,
  STRING,
  TIMESTAMP,
  INTERVAL,
  BLOB;

  /** Whether a {@link Row} holds such a value as an object rather than in 64 bits. */
  public boolean isObject() {
    return this == STRING || this == BLOB;
  }

  public boolean isNumber() {
    return this == INTEGER || this == LONG || this == FLOAT;
  }
}
