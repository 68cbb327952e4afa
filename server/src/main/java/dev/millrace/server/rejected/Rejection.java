package dev.millrace.server.rejected;

import dev.millrace.model.ErrorStream.Reason;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of the error stream.
 *
 * @param time in ISO 8601
 */
@SuppressWarnings("ArrayRecordComponent") // Written as base64, and never compared.
public record Rejection(
    String time,
    String source,
    String position,
    String reason,
    String detail,
    byte @Nullable [] payload) {

  /** Which rows a request is about. Null is any. */
  public record Filter(@Nullable String stream, @Nullable Reason reason) {
    boolean passes(Rejection row) {
      return (stream == null || stream.equalsIgnoreCase(row.source()))
          && (reason == null || reason.word().equals(row.reason()));
    }
  }

  /** Whether it stands for a record of an input topic, rather than for a computation. */
  boolean ofRecord() {
    return position.matches("\\d{1,9}:\\d{1,18}")
        && Stream.of(Reason.UNREADABLE, Reason.LATE, Reason.AHEAD)
            .anyMatch(known -> known.word().equals(reason));
  }

  int partition() {
    return Integer.parseInt(position.substring(0, position.indexOf(':')));
  }

  long offset() {
    return Long.parseLong(position.substring(position.indexOf(':') + 1));
  }

  /** What tells its record from all others of the project. */
  String identity() {
    return position + " " + source;
  }
}
