package dev.millrace.cases;

import dev.millrace.model.Row;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Records that arrive together.
 *
 * @param clock a heartbeat that follows them on every partition
 */
public record Backlog(List<Entry> records, OptionalLong clock) {

  /**
   * One record.
   *
   * @param input its stream's index in the program
   * @param json its value
   * @param row what it reads as, with its time set; null if it is unreadable
   * @param fault why it is unreadable, or empty
   */
  public record Entry(
      int input, int partition, long time, String json, @Nullable Row row, String fault) {

    Entry on(int otherPartition) {
      return new Entry(input, otherPartition, time, json, row, fault);
    }
  }
}
