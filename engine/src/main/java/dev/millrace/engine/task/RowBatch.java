package dev.millrace.engine.task;

import dev.millrace.engine.operator.Absorber;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.state.bytes.ByteWriter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Gathers a channel's rows for several {@link Absorber}s, and then gives each of them all the rows
 * in turn. One reader's objects and groups fit the processor's cache, where those of many do not.
 * For readers with the same key the rows are sorted into runs, and each finds a run's group once.
 */
final class RowBatch implements Consumer<Row> {
  /** For fewer readers neither a batch nor its runs are worth making. */
  static final int LEAST_READERS = 4;

  private static final int MOST_ROWS = 1024;
  private static final int MOST_BYTES = 1 << 20;

  private final List<Family> families;
  private final Course course;
  private final int readers;
  private final List<Consumer<Row>> impatient = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();
  private final ByteWriter key = new ByteWriter();
  private long bytes;

  /** The readers with one key, and those of them that the rows so far are waiting for. */
  private record Family(List<Absorber> all, List<Absorber> waiting) {}

  RowBatch(List<Absorber> absorbers, Course course) {
    Map<List<Expression>, Family> byKey = new LinkedHashMap<>();
    for (Absorber absorber : absorbers) {
      byKey
          .computeIfAbsent(
              absorber.key(), absent -> new Family(new ArrayList<>(), new ArrayList<>()))
          .all()
          .add(absorber);
    }
    families = List.copyOf(byKey.values());
    readers = absorbers.size();
    this.course = course;
  }

  @Override
  public void accept(Row row) {
    if (rows.isEmpty()) {
      askWhoWaits();
    }
    for (int i = 0; i < impatient.size(); i++) {
      impatient.get(i).accept(row);
    }
    rows.add(row);
    bytes += row.heapBytes();
    course.work += readers;
    if (rows.size() == MOST_ROWS || bytes > MOST_BYTES) {
      handOver();
    }
  }

  void handOver() {
    if (!rows.isEmpty()) {
      families.forEach(family -> handOver(family.waiting()));
      rows.clear();
      bytes = 0;
    }
  }

  private void handOver(List<Absorber> waiting) {
    if (waiting.size() < LEAST_READERS) {
      waiting.forEach(absorber -> rows.forEach(absorber.reader()));
    } else {
      Collection<List<Row>> runs = runsOf(waiting.get(0));
      waiting.forEach(absorber -> runs.forEach(absorber.runReader()));
    }
  }

  private Collection<List<Row>> runsOf(Absorber absorber) {
    Map<ByteBuffer, List<Row>> runs = new LinkedHashMap<>();
    for (Row row : rows) {
      key.clear();
      absorber.keyWriter().accept(row, key);
      runs.computeIfAbsent(ByteBuffer.wrap(key.toBytes()), absent -> new ArrayList<>()).add(row);
    }
    return runs.values();
  }

  private void askWhoWaits() {
    impatient.clear();
    for (Family family : families) {
      family.waiting().clear();
      for (Absorber absorber : family.all()) {
        if (absorber.canWait().getAsBoolean()) {
          family.waiting().add(absorber);
        } else {
          impatient.add(absorber.reader());
        }
      }
    }
  }
}
