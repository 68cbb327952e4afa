package dev.millrace.engine.snapshot;

import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Stage;
import dev.millrace.state.Codec;
import dev.millrace.state.StoredTable;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.KeyCodec;
import dev.millrace.state.store.ByteRanges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a PUBLIC window from the fewest tasks and the narrowest ranges that its filters allow. */
final class WindowScan implements TableRows {
  private record Choice(Ordering ordering, Bounds.Reach reach) {
    /** Higher for a choice that is likely to read less. */
    int merit() {
      return reach.spans() == null ? 0 : 1 + reach.fixedParts();
    }
  }

  private final Allowance allowance;
  private final Codec<AgedRow> rows;
  private final StoredTable table;
  private final List<Supplier<ByteRanges.Cursor>> cursors = new ArrayList<>();

  /** It may give rows that fail the filters, which read the window's row as source 0. */
  WindowScan(Operator.Publish window, List<Expression> filters, Session session) {
    allowance = session.allowance();
    Schema schema = session.plan().program().channel(window.source().channel()).schema();
    rows = AgedRow.codec(schema);
    Bounds bounds = new Bounds(filters, session.compiler(), new Scope(allowance, 0));
    Choice choice = choose(Ordering.of(window, schema), bounds);
    table = StoredTable.of(window.id(), choice.ordering().table());
    List<CommittedState.Range> ranges =
        ranges(table, choice.reach(), RowFilter.of(window, filters));
    List<Stage> stages = session.plan().stages();
    for (int stage = 0; stage < stages.size(); stage++) {
      if (stages.get(stage).operators().contains(window.id())) {
        for (int task : tasks(window.taskKey(), bounds, stages.get(stage).tasks())) {
          for (CommittedState.Range range : ranges) {
            cursors.add(session.reads().ask(stage, task, range));
          }
        }
      }
    }
  }

  @Override
  public void forEach(Consumer<AgedRow> action) {
    for (Supplier<ByteRanges.Cursor> cursor : cursors) {
      StoredTable.Cursor entries = table.read(cursor.get());
      while (entries.next()) {
        allowance.step();
        action.accept(rows.read(entries.value()));
      }
    }
  }

  private static Choice choose(List<Ordering> orderings, Bounds bounds) {
    return orderings.stream()
        .map(ordering -> new Choice(ordering, bounds.of(ordering.key())))
        .max(Comparator.comparingInt(Choice::merit))
        .orElseThrow();
  }

  private static List<CommittedState.Range> ranges(
      StoredTable table, Bounds.Reach reach, @Nullable RowFilter filter) {
    List<Span> spans = reach.spans();
    if (spans == null) {
      return List.of(
          new CommittedState.Range(table.from(Bytes.EMPTY), table.after(Bytes.EMPTY), filter));
    }
    return spans.stream()
        .map(
            span ->
                new CommittedState.Range(table.from(span.from()), table.from(span.to()), filter))
        .toList();
  }

  private static int[] tasks(List<Expression> taskKey, Bounds bounds, int count) {
    Bounds.Reach reach = bounds.of(taskKey);
    List<Span> keys = reach.spans();
    if (keys == null || reach.fixedParts() < taskKey.size()) {
      return IntStream.range(0, count).toArray();
    }
    return keys.stream().mapToInt(key -> taskOf(key.from(), count)).distinct().toArray();
  }

  private static int taskOf(byte[] key, int count) {
    ByteWriter bytes = new ByteWriter(key.length);
    bytes.writeRaw(key);
    return KeyCodec.taskOf(bytes, count);
  }
}
