package dev.millrace.state;

import dev.millrace.state.bytes.Bytes;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One heap object, written behind to the store. As with a {@link Table}, the object must be asked
 * for again once the operator has returned to its task; that costs no lookup.
 */
public final class Single<V> {
  private final Cache cache;
  private final Table<V> table;
  private final Supplier<V> initial;
  private @Nullable Entry<V> entry;

  Single(Cache cache, Table<V> table, Supplier<V> initial) {
    this.cache = cache;
    this.table = table;
    this.initial = initial;
  }

  /** The value, to be read only; the initial one if none is stored. */
  public V get() {
    return valueOf(entry());
  }

  /** The value, which will be stored as the caller leaves it. */
  public V edit() {
    Entry<V> current = entry();
    cache.edited(current);
    return valueOf(current);
  }

  public void set(V value) {
    table.set(entry(), value);
  }

  /** Goes back to the initial value, which takes no place in the store. */
  public void clear() {
    table.remove(entry());
    entry = null;
  }

  private Entry<V> entry() {
    Entry<V> current = entry;
    if (current == null || current.slot < 0) {
      current = table.entryOf(Bytes.EMPTY, 0);
      entry = current;
    }
    current.recentlyUsed = true;
    return current;
  }

  private V valueOf(Entry<V> current) {
    V value = current.value;
    if (value == null) {
      value = initial.get();
      current.value = value;
    }
    return value;
  }
}
