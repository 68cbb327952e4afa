package dev.millrace.engine.query;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.relation.Arrangement;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.model.query.Selection;
import dev.millrace.state.PagedMap;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.Bytes;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * The rows of a slice that ORDER BY and LIMIT can still publish. For each value of PER the map has
 * a count, under that value alone, and then the rows from the worst to the best.
 */
final class BestRows {
  private final Arrangement arrangement;
  private final long reach;
  private final Single<PagedMap> entries;

  /** The key of the row that room was made for, up to its age. */
  private byte[] admitted = Bytes.EMPTY;

  BestRows(Selection selection, OperatorContext context) {
    arrangement = new Arrangement(selection, context.compiler());
    reach = Objects.requireNonNull(selection.limit()).reach();
    entries = context.state().map("b");
  }

  /** Says whether the scope's row is among the best so far. If so, {@link #add} must follow. */
  boolean makeRoom(Scope scope) {
    byte[] per = arrangement.limitKey(scope);
    byte[] sortKey = arrangement.sortKey(scope);
    admitted = Bytes.concat(per, sortKey);
    Bytes.invert(admitted, per.length, admitted.length);
    if (entries.get().count(per) < reach) {
      entries.edit().add(per, 1);
      return true;
    }
    PagedMap.Item worst = reach == 0 ? null : entries.get().higher(per);
    if (worst == null) {
      return false;
    }
    // Among equals the older is better, and an equal key that lacks its age sorts first.
    byte[] worstKey = worst.key();
    if (Arrays.compareUnsigned(admitted, worstKey) < 0) {
      return false;
    }
    entries.edit().remove(worstKey);
    return true;
  }

  void add(byte[] age, byte[] record) {
    byte[] key = Bytes.concat(admitted, age);
    Bytes.invert(key, admitted.length, key.length);
    entries.edit().put(key, record);
  }

  /** Hands over and removes a piece of the records, and says whether that was all. */
  boolean drain(Consumer<ByteReader> action) {
    PagedMap map = entries.edit();
    for (int count = 0; count < RunningWindow.PIECE && !map.isEmpty(); count++) {
      PagedMap.Item first = map.first();
      byte[] record = first.value();
      map.remove(first.key());
      if (record.length > 0) {
        action.accept(new ByteReader(record));
      }
    }
    return map.isEmpty();
  }
}
