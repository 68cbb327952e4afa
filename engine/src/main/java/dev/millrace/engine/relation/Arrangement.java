package dev.millrace.engine.relation;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.query.Selection;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.KeyCodec;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A compiled DISTINCT, ORDER BY and LIMIT, which apply in that order. */
public final class Arrangement {
  /** A result, with the keys that were computed from its scope. */
  public interface Item {
    Row row();

    byte[] sortKey();

    byte[] limitKey();
  }

  private final boolean distinct;
  private final List<Type> types;
  private final KeyMaker[] order;
  private final boolean[] descending;
  private final Selection.@Nullable Limit limit;
  private final KeyMaker limitPer;
  private final ByteWriter buffer = new ByteWriter();

  public Arrangement(Selection selection, ExpressionCompiler compiler) {
    distinct = selection.distinct();
    types = Expressions.types(selection.items());
    order = new KeyMaker[selection.order().size()];
    descending = new boolean[order.length];
    for (int i = 0; i < order.length; i++) {
      order[i] = compiler.key(List.of(selection.order().get(i).value()));
      descending[i] = selection.order().get(i).descending();
    }
    limit = selection.limit();
    limitPer = compiler.key(limit == null ? List.of() : limit.per());
  }

  public boolean isDistinct() {
    return distinct;
  }

  public boolean isLimited() {
    return limit != null;
  }

  /** Bytes that sort, unsigned, as ORDER BY says, and of which none is a prefix of another. */
  public byte[] sortKey(Scope scope) {
    buffer.clear();
    for (int i = 0; i < order.length; i++) {
      int start = buffer.size();
      order[i].write(scope, buffer);
      if (descending[i]) {
        byte[] bytes = buffer.array();
        for (int at = start; at < buffer.size(); at++) {
          bytes[at] = (byte) ~bytes[at];
        }
      }
    }
    return buffered();
  }

  /** The values of LIMIT's PER. */
  public byte[] limitKey(Scope scope) {
    buffer.clear();
    limitPer.write(scope, buffer);
    return buffered();
  }

  /** Equal for the rows that DISTINCT takes for the same. */
  public byte[] distinctKey(Row row) {
    buffer.clear();
    for (int column = 0; column < types.size(); column++) {
      KeyCodec.write(row, column, types.get(column), buffer);
    }
    return buffered();
  }

  /** Whether LIMIT keeps the result that follows so many others with its limit key. */
  public boolean keeps(long before) {
    return limit == null || (before >= limit.offset() && before - limit.offset() < limit.count());
  }

  /** The results that remain, in their order. */
  public <T extends Item> List<T> apply(List<T> results) {
    return select(results, false);
  }

  /** Like {@link #apply}, but keeps what OFFSET skips, so that more results can be added. */
  public <T extends Item> List<T> prune(List<T> results) {
    return select(results, true);
  }

  private <T extends Item> List<T> select(List<T> results, boolean keepSkipped) {
    List<T> sorted = new ArrayList<>(results.size());
    Set<ByteBuffer> seen = new HashSet<>();
    for (T result : results) {
      if (!distinct || seen.add(ByteBuffer.wrap(distinctKey(result.row())))) {
        sorted.add(result);
      }
    }
    sorted.sort(Comparator.comparing(Item::sortKey, Arrays::compareUnsigned));
    if (limit == null) {
      return sorted;
    }
    List<T> kept = new ArrayList<>();
    Map<ByteBuffer, long[]> counts = new HashMap<>();
    for (T result : sorted) {
      long before =
          counts.computeIfAbsent(ByteBuffer.wrap(result.limitKey()), key -> new long[1])[0]++;
      if (keeps(before) || (keepSkipped && before < limit.offset())) {
        kept.add(result);
      }
    }
    return kept;
  }

  private byte[] buffered() {
    return buffer.size() == 0 ? Bytes.EMPTY : buffer.toBytes();
  }
}
