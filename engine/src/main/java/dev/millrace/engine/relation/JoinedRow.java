package dev.millrace.engine.relation;

import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The joined row that searches are putting together, as a scope for expressions to read. */
public final class JoinedRow {
  /** The id of padding, which sorts after every row. */
  public static final long PADDING = Long.MAX_VALUE;

  /** Told of each change, so that it can keep the scope's slots in step. */
  public interface Follower {
    void bound(int source, @Nullable Row row);
  }

  /** A joined row kept for later. Copies compare in the order of a trigger's results. */
  public static final class Copy implements Comparable<Copy> {
    private final @Nullable Row[] rows;
    private final long[] ids;

    private Copy(@Nullable Row[] rows, long[] ids) {
      this.rows = rows;
      this.ids = ids;
    }

    @Override
    public int compareTo(Copy other) {
      return Arrays.compare(ids, other.ids);
    }
  }

  private final Scope scope;
  private final Follower follower;
  private final long[] ids;

  public JoinedRow(Scope scope, int sourceCount, Follower follower) {
    this.scope = scope;
    this.follower = follower;
    ids = new long[sourceCount];
    Arrays.fill(ids, PADDING);
  }

  public Scope scope() {
    return scope;
  }

  public int sourceCount() {
    return ids.length;
  }

  public long id(int source) {
    return ids[source];
  }

  public boolean isPadded(int source) {
    return ids[source] == PADDING;
  }

  public void bind(int source, @Nullable Row row, long id) {
    ids[source] = id;
    scope.setSource(source, row);
    follower.bound(source, row);
  }

  public void pad(int source) {
    bind(source, null, PADDING);
  }

  /** Pads the sources before this one. */
  public void padBefore(int source) {
    for (int i = 0; i < source; i++) {
      pad(i);
    }
  }

  public Copy copy() {
    Copy copy = new Copy(new Row[ids.length], new long[ids.length]);
    copyInto(copy);
    return copy;
  }

  public void copyInto(Copy copy) {
    for (int source = 0; source < ids.length; source++) {
      copy.rows[source] = scope.source(source);
      copy.ids[source] = ids[source];
    }
  }

  /** Bytes that tell this joined row from all others, and sort as copies do. */
  public byte[] identity() {
    ByteWriter out = new ByteWriter(ids.length * Long.BYTES);
    for (long id : ids) {
      out.writeLong(id);
    }
    return out.array();
  }

  /** Sorts the copies, and then acts as {@link Finder#forEach} with each in place. */
  public boolean forEachInOrder(List<Copy> copies, BooleanSupplier found) {
    Collections.sort(copies);
    for (Copy copy : copies) {
      restore(copy);
      if (!found.getAsBoolean()) {
        return false;
      }
    }
    return true;
  }

  public void restore(Copy copy) {
    for (int source = 0; source < ids.length; source++) {
      bind(source, copy.rows[source], copy.ids[source]);
    }
  }
}
