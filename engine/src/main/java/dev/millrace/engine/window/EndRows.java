package dev.millrace.engine.window;

import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.QuietTrigger;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.query.Lookup;
import dev.millrace.state.bytes.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The FIRST and LAST lookups of one source, which count from the ends of a row's window. */
final class EndRows {
  private final List<Reader> readers = new ArrayList<>();
  private final Scope scope;
  private final Row slots;
  private final RowKey per;

  private record Reader(int slot, Lookup lookup, Projection value) {}

  EndRows(Reading reading, OperatorContext context) {
    List<Lookup> lookups = reading.lookups();
    for (int slot = 0; slot < lookups.size(); slot++) {
      Lookup lookup = lookups.get(slot);
      if (lookup.source() == reading.index() && lookup.kind() != Lookup.Kind.PREV) {
        readers.add(
            new Reader(slot, lookup, context.compiler().projection(List.of(lookup.value()))));
      }
    }
    scope = context.newScope(1);
    slots = reading.slots();
    per =
        new RowKey(
            Windows.of(reading.source()).per(), context, new QuietTrigger(context.trigger()));
  }

  boolean isEmpty() {
    return readers.isEmpty();
  }

  List<Expression> values() {
    return readers.stream().map(reader -> reader.lookup().value()).toList();
  }

  void fill(@Nullable Row row, Places places, LongFunction<StoredRow> rows) {
    if (readers.isEmpty()) {
      return;
    }
    byte[] pane = row == null ? Bytes.EMPTY : per.of(row).toBytes();
    for (Reader reader : readers) {
      boolean fromLast = reader.lookup().kind() == Lookup.Kind.LAST;
      long id = row == null ? Places.NONE : places.idAt(pane, reader.lookup().offset(), fromLast);
      if (id == Places.NONE) {
        slots.setNull(reader.slot());
      } else {
        scope.setSource(0, rows.apply(id).held.row());
        reader.value().fill(scope, slots, reader.slot());
      }
    }
  }
}
