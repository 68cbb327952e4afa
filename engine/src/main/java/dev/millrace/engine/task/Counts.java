package dev.millrace.engine.task;

import dev.millrace.engine.order.TaskRecords;
import dev.millrace.engine.order.TaskRecords.Kind;
import dev.millrace.model.ErrorStream.Reason;
import dev.millrace.model.plan.Channel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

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
    /** Rows published into a stream or a window. */
    PUBLISHED,
    /** Rows published into the streams and windows that an operator reads. */
    OFFERED,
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
  private final Map<Key, Set<Counter>> tallies = new HashMap<>();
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

  /**
   * Counts the rows of a channel for it and for each of its readers, at the cost of one tally. The
   * tally starts at zero in each life of the task.
   */
  void follow(Channel channel, Counter tally) {
    if (!channel.name().startsWith("$")) {
      follow(new Key(Measure.PUBLISHED, channel.name()), tally);
      channel.readers().forEach(each -> follow(new Key(Measure.OFFERED, each.operator()), tally));
    }
  }

  private void follow(Key key, Counter tally) {
    tallies.computeIfAbsent(key, absent -> new HashSet<>()).add(tally);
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
    tallies.forEach(
        (key, some) -> {
          for (Counter tally : some) {
            if (tally.value != 0) {
              values.merge(key, tally.value, Long::sum);
            }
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
