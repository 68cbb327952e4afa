package dev.millrace.engine.snapshot;

import dev.millrace.state.store.ByteRanges;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * All that one query reads. Every range is asked for before any is read, so that the ranges of one
 * task are opened together, as of one commit.
 */
final class Reads implements AutoCloseable {
  private record Place(int stage, int task) {}

  private final CommittedState state;
  private final Map<Place, List<CommittedState.Range>> wanted = new HashMap<>();
  private final Map<Place, List<ByteRanges.Cursor>> opened = new HashMap<>();

  Reads(CommittedState state) {
    this.state = state;
  }

  /** Asks for a range. The cursor that is supplied later is closed by this class. */
  Supplier<ByteRanges.Cursor> ask(int stage, int task, CommittedState.Range range) {
    Place place = new Place(stage, task);
    List<CommittedState.Range> ranges = wanted.computeIfAbsent(place, key -> new ArrayList<>());
    int index = ranges.size();
    ranges.add(range);
    return () ->
        opened
            .computeIfAbsent(
                place, key -> state.open(stage, task, Collections.unmodifiableList(ranges)))
            .get(index);
  }

  @Override
  public void close() {
    opened.values().forEach(cursors -> cursors.forEach(ByteRanges.Cursor::close));
  }
}
