package dev.millrace.engine.window;

import dev.millrace.model.window.Capacity;
import dev.millrace.state.PagedMap;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.Bytes;
import java.util.Objects;

/** KEEP [EVERY] n ROWS: the ids of each pane's rows. */
final class RowPlaces implements Places {
  private final Capacity.Rows capacity;
  private final Displaced displaced;
  private final StateOwner state;
  private final Table<PagedMap> panes;

  RowPlaces(Capacity.Rows capacity, Displaced displaced, String name, StateOwner state) {
    this.capacity = capacity;
    this.displaced = displaced;
    this.state = state;
    panes = state.table(name, state.mapCodec());
  }

  @Override
  public Place admit(StoredRow row) {
    PagedMap ids = panes.editOrAdd(row.pane, state::newMap);
    if (ids.size() >= capacity.count()) {
      do {
        displaced.evict(IdKeys.idOf(ids.first().key()));
      } while (capacity.jumping() && !ids.isEmpty());
    }
    ids.put(IdKeys.of(row.id()), Bytes.EMPTY);
    return Place.IN_WINDOW;
  }

  @Override
  public boolean release(StoredRow row) {
    Objects.requireNonNull(panes.edit(row.pane)).remove(IdKeys.of(row.id()));
    return true;
  }

  @Override
  public long idAt(byte[] pane, long offset, boolean fromLast) {
    PagedMap ids = panes.get(pane);
    if (ids == null || offset >= ids.size()) {
      return NONE;
    }
    return IdKeys.idOf(ids.at(fromLast ? ids.size() - 1 - offset : offset).key());
  }
}
