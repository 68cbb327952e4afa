package dev.millrace.model.plan;

import dev.millrace.model.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An input stream. A project with no timed input gets a hidden one, named {@link #CLOCK}, which
 * carries no rows and keeps the time.
 *
 * @param channel where its rows go: its own name, or for a REFERENCE stream a made-up one that an
 *     {@link Operator.Backlog} reads
 * @param topicDeclared whether the program names the topic, which must then exist
 * @param partitionedBy columns whose equal values share a partition
 * @param origins one for each column, or none if all are fields of their own names
 * @param stopsOnError ON ERROR is STOP
 */
public record Input(
    String name,
    String channel,
    Schema schema,
    String topic,
    boolean topicDeclared,
    List<Integer> partitionedBy,
    Timing timing,
    RecordFormat format,
    List<Origin> origins,
    boolean stopsOnError) {
  public static final String CLOCK = "$clock";

  /** Of JSON records whose fields are named like the columns. */
  public Input(
      String name,
      String channel,
      Schema schema,
      String topic,
      boolean topicDeclared,
      List<Integer> partitionedBy,
      Timing timing) {
    this(
        name,
        channel,
        schema,
        topic,
        topicDeclared,
        partitionedBy,
        timing,
        RecordFormat.JSON,
        List.of(),
        false);
  }

  /** Whether the program declares it, so that rows can be sent to it. */
  public boolean isDeclared() {
    return !name.equals(CLOCK) && !Mirroring.isFollower(this);
  }

  /** Where the timestamp of a row comes from. */
  public enum Stamp {
    /** The Kafka record's timestamp: arrival time. */
    RECORD,
    /** The TIMESTAMP COLUMN: event time. */
    COLUMN,
    /** Given beside the row, as in a test case: event time. */
    GIVEN,
    /** None: a REFERENCE stream. */
    NONE
  }

  /**
   * The stream properties about time, with their defaults filled in. Intervals are in microseconds.
   *
   * @param column the TIMESTAMP COLUMN, or -1
   * @param format TIMESTAMP FORMAT
   * @param clockRuns QUIET CLOCK is RUN
   * @param restamp LATE ROWS is RESTAMP
   * @param maximumAhead Long.MAX_VALUE for no bound
   */
  public record Timing(
      Stamp stamp,
      int column,
      @Nullable String format,
      long outOfOrderDelay,
      long maximumDelay,
      boolean clockRuns,
      boolean restamp,
      long maximumAhead) {}
}
