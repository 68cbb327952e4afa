package dev.millrace.connectors.record;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a record of a topic.
 *
 * @param value null for a tombstone
 * @param headers the last of each name, unless it has no value
 * @param millis its timestamp, or -1 for none
 */
@SuppressWarnings("ArrayRecordComponent") // Handed on without a copy, and never compared.
public record Message(
    byte @Nullable [] key, byte @Nullable [] value, Map<String, byte[]> headers, long millis) {
  /** One that is only a value. */
  public static Message of(byte[] value) {
    return new Message(null, value, Map.of(), -1);
  }
}
