package dev.millrace.engine.result;

import dev.millrace.model.Row;
import dev.millrace.state.Codecs;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import org.jspecify.annotations.Nullable;

/**
 * {@code EVERY n ROWS} and {@code FIRST WITHIN n ROWS}: a group's results are numbered from 0 to
 * {@code last}, over and over, and those with one number are published.
 */
final class CycleRule implements OutputRule {
  private final long published;
  private final long last;
  private final Table<Long> numbers;

  CycleRule(long published, long last, StateOwner state) {
    this.published = published;
    this.last = last;
    numbers = state.table("cycle", Codecs.LONG);
  }

  @Override
  public @Nullable Row pass(Result result, byte[] order) {
    Long stored = numbers.get(result.group());
    long number = stored == null ? 0 : stored;
    if (number == last) {
      numbers.remove(result.group());
    } else {
      numbers.put(result.group(), number + 1);
    }
    return number == published ? result.row() : null;
  }
}
