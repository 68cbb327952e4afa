package dev.millrace.engine.task;

import dev.millrace.engine.order.TaskRecords;
import dev.millrace.engine.order.TaskRecords.Kind;
import dev.millrace.model.ErrorStream.Reason;
import java.util.HashMap;
import java.util.Map;

/** What a task has counted. The counts commit with its rows, so a replay counts nothing twice. */
public final class Counts {
  /** What is counted. Stored counts hold these names. */
  public enum Measure {
    /** Records read from an input stream, heartbeats aside. */
    READ,
    /** Records without a value, which were skipped. */
    TOMBSTONES,
    /** Late rows that were given their partition's promise as their timestamp. */
    RESTAMPED,
    /** Rows written to an output stream. */
    WRITTEN,
    UNREADABLE,
    LATE,
    AHEAD,
    EXPRESSION,
    LIMIT
  }

  /** A measure of a stream, or of the operator with this id. */
  public record Key(Measure measure, String subject) {}

  /** One count. */
  static final class Counter {
    long value;
  }

  private final TaskRecords records;
  private final Map<Key, Counter> counters = new HashMap<>();
  private Map<Key, Long> saved;

  Counts(TaskRecords records) {
    this.records = records;
    records.read(
        Kind.COUNTS,
        "",
        in -> {
          while (in.hasMore()) {
            counter(Measure.valueOf(in.readString()), in.readString()).value = in.readCount();
          }
        });
    saved = current();
  }

  /** How many of some counts are rows rejected for a reason, which is a measure of that name. */
  public static long total(Map<Key, Long> counts, Reason reason) {
    return counts.entrySet().stream()
        .filter(count -> count.getKey().measure().name().equals(reason.name()))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  Counter counter(Measure measure, String subject) {
    return counters.computeIfAbsent(new Key(measure, subject), key -> new Counter());
  }

  /** The counts that are not zero. */
  public Map<Key, Long> current() {
    Map<Key, Long> values = new HashMap<>();
    counters.forEach(
        (key, counter) -> {
          if (counter.value != 0) {
            values.put(key, counter.value);
          }
        });
    return values;
  }

  void save() {
    Map<Key, Long> values = current();
    if (values.equals(saved)) {
      return;
    }
    saved = values;
    records.write(
        Kind.COUNTS,
        "",
        out ->
            values.forEach(
                (key, value) -> {
                  out.writeString(key.measure().name());
                  out.writeString(key.subject());
                  out.writeCount(value);
                }));
  }
}
