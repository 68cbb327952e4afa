package dev.millrace.engine.esl;

import dev.millrace.engine.expression.NestedQuery;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.esl.Subquery;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A subquery in an expression. One that reads no outer row runs once for each statement. */
final class RunningSubquery implements NestedQuery {
  private final Subquery.Use use;
  private final Type type;
  private final Frame frame;
  private final Row cells;
  private final RowSource rows;
  private final Row truth = new Row(1);
  private final ByteWriter key = new ByteWriter();
  private long ranIn = -1;
  private @Nullable Row value;
  private boolean several;

  /** The values of IN, as keys. */
  private Set<ByteBuffer> candidates = Set.of();

  RunningSubquery(Subquery subquery, Frame frame) {
    this.frame = frame;
    use = subquery.use();
    type = subquery.query().schema().column(0).type();
    cells = new Row(subquery.cells());
    rows = RunningQuery.of(subquery.query(), frame, cells);
  }

  @Override
  public @Nullable Row evaluate(Row arguments) {
    refresh(arguments);
    return use == Subquery.Use.IN ? contains(arguments) : value;
  }

  /** Whether it is an IN whose values are the same for every row. */
  boolean isFixedSet() {
    return use == Subquery.Use.IN && cells.width() == 0;
  }

  /** The values of such an IN, as keys. */
  List<byte[]> values() {
    refresh(cells);
    return candidates.stream().map(ByteBuffer::array).toList();
  }

  private void refresh(Row arguments) {
    if (cells.width() > 0 || ranIn != frame.statement) {
      ranIn = frame.statement;
      for (int cell = 0; cell < cells.width(); cell++) {
        cells.copy(cell, arguments, cell);
      }
      frame.step();
      run();
    }
  }

  private void run() {
    switch (use) {
      case EXISTS -> value = answer(!rows.forEach(row -> false));
      case VALUE -> takeOnlyRow();
      case IN -> {
        candidates = new HashSet<>();
        rows.all(frame.call).forEach(row -> candidates.add(keyOf(row, 0)));
      }
    }
  }

  private void takeOnlyRow() {
    value = null;
    several = false;
    rows.forEach(
        row -> {
          several = value != null;
          value = several ? null : row;
          return !several;
        });
    if (several) {
      frame.call.expressionFailed(
          "a subquery of %s that is used as a value gave more than one row; make it give one, with an aggregate or LIMIT 1"
              .formatted(frame.routine.name()));
    }
  }

  private @Nullable Row contains(Row arguments) {
    int operand = cells.width();
    if (candidates.isEmpty()) {
      return answer(false);
    }
    if (arguments.isNull(operand)) {
      return null;
    }
    if (candidates.contains(keyOf(arguments, operand))) {
      return answer(true);
    }
    return candidates.contains(keyOf(new Row(1), 0)) ? null : answer(false);
  }

  private ByteBuffer keyOf(Row row, int column) {
    key.clear();
    KeyCodec.write(row, column, type, key);
    return ByteBuffer.wrap(key.toBytes());
  }

  private Row answer(boolean holds) {
    truth.setBoolean(0, holds);
    return truth;
  }
}
