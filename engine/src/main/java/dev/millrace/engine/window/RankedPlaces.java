package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.model.Row;
import dev.millrace.model.window.Capacity;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedMap;
import dev.millrace.state.Single;
import dev.millrace.state.StateOwner;
import dev.millrace.state.Table;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.Arrays;
import java.util.Objects;

/**
 * KEEP n LARGEST or SMALLEST. Beside a time policy, rows that are outranked wait in reserve. Places
 * that fall free are filled only when all rows of the step have left, so that no row comes back
 * just to leave again.
 */
final class RankedPlaces implements Places {
  private final Capacity.Ranked capacity;
  private final boolean keepsReserve;
  private final Displaced displaced;
  private final StateOwner state;
  private final Rank rank;
  private final Table<Pane> panes;

  /** The panes that may have both a free place and a row for it. */
  private final Single<PagedMap> toRefill;

  /**
   * The rows of one pane, each as its rank and its id, so best first.
   *
   * @param waiting the rows that would be next
   * @param repeats under DISTINCT, the rows that equal an older one in the other two
   */
  private record Pane(PagedMap placed, PagedMap waiting, PagedMap repeats) {
    void write(ByteWriter out) {
      placed.write(out);
      waiting.write(out);
      repeats.write(out);
    }

    long heapBytes() {
      return placed.heapBytes() + waiting.heapBytes() + repeats.heapBytes();
    }

    boolean isEmpty() {
      return placed.isEmpty() && waiting.isEmpty();
    }

    boolean hasRank(byte[] rank) {
      return placed.firstWith(rank) != null || waiting.firstWith(rank) != null;
    }
  }

  RankedPlaces(
      Capacity.Ranked capacity,
      boolean keepsReserve,
      Displaced displaced,
      StateOwner state,
      OperatorContext context) {
    this.capacity = capacity;
    this.keepsReserve = keepsReserve;
    this.displaced = displaced;
    this.state = state;
    rank = new Rank(capacity, context.trigger(), context);
    toRefill = state.map("f");
    panes =
        state.table(
            "k",
            Codecs.of(
                Pane::write,
                in -> new Pane(state.readMap(in), state.readMap(in), state.readMap(in)),
                Pane::heapBytes,
                Pane::isEmpty));
  }

  @Override
  public byte[] by(Row row) {
    return rank.of(row);
  }

  @Override
  public Place admit(StoredRow row) {
    Pane pane =
        panes.editOrAdd(row.pane, () -> new Pane(state.newMap(), state.newMap(), state.newMap()));
    byte[] key = IdKeys.of(row.by, row.id());
    if (capacity.distinct() && pane.hasRank(row.by)) {
      return reserve(pane.repeats(), key);
    }
    if (pane.placed().size() >= capacity.count()) {
      byte[] worst = pane.placed().last().key();
      if (Arrays.compareUnsigned(key, worst) > 0) {
        return reserve(pane.waiting(), key);
      }
      if (keepsReserve) {
        move(worst, pane.placed(), pane.waiting());
        displaced.outrank(IdKeys.idOf(worst));
      } else {
        displaced.evict(IdKeys.idOf(worst));
      }
    }
    pane.placed().put(key, Bytes.EMPTY);
    return Place.IN_WINDOW;
  }

  @Override
  public boolean release(StoredRow row) {
    Pane pane = Objects.requireNonNull(panes.edit(row.pane));
    byte[] key = IdKeys.of(row.by, row.id());
    boolean wasPlaced = pane.placed().remove(key) != null;
    if (!wasPlaced && pane.waiting().remove(key) == null) {
      pane.repeats().remove(key);
      return false;
    }
    PagedMap.Item repeat = pane.repeats().firstWith(row.by);
    if (repeat != null) {
      move(repeat.key(), pane.repeats(), pane.waiting());
    }
    if (wasPlaced && !pane.waiting().isEmpty()) {
      toRefill.edit().put(row.pane, Bytes.EMPTY);
    }
    return wasPlaced;
  }

  @Override
  public long bringBack() {
    while (!toRefill.get().isEmpty()) {
      byte[] paneKey = toRefill.get().first().key();
      Pane pane = panes.edit(paneKey);
      if (pane != null && pane.placed().size() < capacity.count() && !pane.waiting().isEmpty()) {
        byte[] best = pane.waiting().first().key();
        move(best, pane.waiting(), pane.placed());
        return IdKeys.idOf(best);
      }
      toRefill.edit().remove(paneKey);
    }
    return NONE;
  }

  @Override
  public long idAt(byte[] paneKey, long offset, boolean fromLast) {
    Pane pane = panes.get(paneKey);
    if (pane == null || offset >= pane.placed().size()) {
      return NONE;
    }
    PagedMap placed = pane.placed();
    return IdKeys.idOf(placed.at(fromLast ? offset : placed.size() - 1 - offset).key());
  }

  private Place reserve(PagedMap reserve, byte[] key) {
    if (!keepsReserve) {
      return Place.NOWHERE;
    }
    reserve.put(key, Bytes.EMPTY);
    return Place.IN_RESERVE;
  }

  private static void move(byte[] key, PagedMap from, PagedMap to) {
    from.remove(key);
    to.put(key, Bytes.EMPTY);
  }
}
