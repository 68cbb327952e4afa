package dev.millrace.engine.esl;

import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.relation.RowCursor;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.state.bytes.ByteWriter;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives those rows of another cursor that have the key. Where that one would give the same rows for
 * every key, they are hashed at the second seek of a run, so that a join needs no declared index.
 */
final class KeyedCursor implements RowCursor {
  /** Below this a scan is as fast, and above it the rows are too many to hold. */
  private static final int FEWEST_HASHED = 16;

  private static final int MOST_HASHED = 100_000;

  private record Found(Row row, long id) {}

  private final RowCursor inner;
  private final Frame frame;
  private final KeyMaker keyOfRow;
  private final Scope scope;
  private final boolean scans;
  private final ByteWriter wanted = new ByteWriter();
  private final ByteWriter own = new ByteWriter();
  private @Nullable Map<ByteBuffer, List<Found>> hashed;
  private List<Found> found = List.of();
  private int at;

  /** How many rows the last scan of this run read. */
  private long scanned;

  KeyedCursor(RowCursor inner, List<Expression> key, boolean scans, Frame frame) {
    this.inner = inner;
    this.frame = frame;
    this.scans = scans;
    keyOfRow = frame.compiler.key(key);
    scope = frame.newScope(1, new Row(0));
  }

  /** Forgets the rows, which may be others in the next run. */
  void endRun() {
    hashed = null;
    found = List.of();
    scanned = 0;
  }

  @Override
  public void seek(ByteWriter key) {
    if (hashed == null && scans && scanned >= FEWEST_HASHED && scanned <= MOST_HASHED) {
      hashed = hash(key);
    }
    if (hashed != null) {
      found = hashed.getOrDefault(ByteBuffer.wrap(key.array(), 0, key.size()), List.of());
      at = -1;
      return;
    }
    wanted.clear();
    wanted.writeRaw(key.array(), 0, key.size());
    scanned = 0;
    inner.seek(key);
  }

  private Map<ByteBuffer, List<Found>> hash(ByteWriter anyKey) {
    Map<ByteBuffer, List<Found>> rows = new HashMap<>();
    inner.seek(anyKey);
    for (long count = 1; inner.next(); count++) {
      frame.call.hold(count);
      if (writeKey()) {
        rows.computeIfAbsent(ByteBuffer.wrap(own.toBytes()), absent -> new ArrayList<>(1))
            .add(new Found(inner.row(), inner.id()));
      }
    }
    return rows;
  }

  private boolean writeKey() {
    scope.setSource(0, inner.row());
    own.clear();
    return keyOfRow.write(scope, own);
  }

  @Override
  public boolean next() {
    if (hashed != null) {
      frame.step();
      return ++at < found.size();
    }
    while (inner.next()) {
      scanned++;
      if (writeKey()
          && Arrays.equals(own.array(), 0, own.size(), wanted.array(), 0, wanted.size())) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Row row() {
    return hashed == null ? inner.row() : found.get(at).row();
  }

  @Override
  public long id() {
    return hashed == null ? inner.id() : found.get(at).id();
  }
}
