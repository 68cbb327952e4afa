package dev.millrace.engine.window;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.window.Places.Place;
import dev.millrace.model.Row;
import dev.millrace.model.window.Window;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Any window: both policies, edits and lookups. Rows can leave from anywhere in it.
 *
 * <p>A row that leaves is reported at once, and one that enters only at the end of the step. So a
 * row that enters and is displaced within one step, as can happen when an UPDATE changes many, is
 * never seen in the window.
 */
final class GeneralWindow implements Contents {
  private final WindowListener listener;
  private final Arrivals arrivals;
  private final Lifespan lifespan;
  private final boolean timed;
  private final RowKey per;
  private final Places places;
  private final RowStore rows;
  private final Edits edits;
  private final EndRows ends;
  private final ByteWriter previousKeys = new ByteWriter();

  /** The arrivals of the step under way, which are not stored yet. Their ids are consecutive. */
  private final List<StoredRow> arriving = new ArrayList<>();

  /** The ids of the rows that come back in the step under way. */
  private final NavigableSet<Long> returning = new TreeSet<>();

  GeneralWindow(
      Reading reading, WindowListener listener, StateOwner state, OperatorContext context) {
    Window window = Windows.of(reading.source());
    this.listener = listener;
    ends = new EndRows(reading, context);
    TreeSet<Integer> columns = new TreeSet<>(reading.columns());
    columns.addAll(Columns.of(0, ends.values()));
    columns.addAll(Columns.of(0, Edits.expressions(window.edits())));
    arrivals = new Arrivals(reading, List.copyOf(columns), listener, state, context);
    lifespan = Lifespan.of(window.lifetime(), context);
    timed = window.lifetime() != null;
    per =
        new RowKey(window.capacity() == null && ends.isEmpty() ? List.of() : window.per(), context);
    places = Places.of(window, !ends.isEmpty(), new Displacement(), state, context);
    rows = new RowStore(window.lifetime(), arrivals, state);
    edits = new Edits(window.edits(), state, context);
  }

  @Override
  public void insert(Row row) {
    admit(row);
    finishStep();
  }

  @Override
  public void edit(int index, Row trigger) {
    List<Row> newRows =
        edits.apply(index, trigger, rows::get, id -> discard(rows.remove(id), false));
    for (long id = places.bringBack(); id != Places.NONE; id = places.bringBack()) {
      returning.add(id);
    }
    newRows.forEach(this::admit);
    finishStep();
  }

  @Override
  public long nextDeadline() {
    return rows.nextDeadline();
  }

  @Override
  public boolean expire(long time) {
    for (int count = 0; count < RunningWindow.PIECE; count++) {
      StoredRow due = rows.pollDue(time);
      if (due != null) {
        discard(due, true);
        arrivals.previous().forgetEmptied();
      } else {
        long id = places.bringBack();
        if (id == Places.NONE) {
          return true;
        }
        reportReturn(id);
      }
    }
    return false;
  }

  @Override
  public void lookUp(@Nullable Row row) {
    ends.fill(row, places, this::find);
  }

  private void admit(Row row) {
    StoredRow stored =
        new StoredRow(
            lifespan.deadline(row),
            per.of(row).toBytes(),
            places.by(row),
            arrivals.number(row, arriving.size()));
    arriving.add(stored);
    if (stored.deadline > row.time()) {
      stored.place = places.admit(stored);
    }
  }

  private void finishStep() {
    while (!returning.isEmpty()) {
      reportReturn(returning.first());
      returning.pollFirst();
    }
    for (int i = 0; i < arriving.size(); i++) {
      reportArrival(arriving.get(i));
    }
    arriving.clear();
    arrivals.previous().forgetEmptied();
  }

  private void reportReturn(long id) {
    HeldRow row = rows.get(id).held;
    edits.index(row);
    row.reportReturn(listener);
  }

  private void reportArrival(StoredRow row) {
    arrivals.previous().arrive(row.held.row());
    lookUp(row.held.row());
    arrivals.annotate(row.held);
    if (row.place != Place.NOWHERE) {
      if (timed) {
        previousKeys.clear();
        arrivals.previous().hold(previousKeys);
        row.previousKeys = previousKeys.toBytes();
      }
      rows.add(row);
    }
    if (row.place == Place.IN_WINDOW) {
      edits.index(row.held);
    }
    row.held.reportArrival(listener, row.place == Place.IN_WINDOW);
  }

  /** Lets go of a row that has been taken from the store. */
  private void discard(StoredRow row, boolean due) {
    if (timed) {
      arrivals.previous().release(row.previousKeys);
    }
    if (places.release(row)) {
      reportRemoval(row, due);
    }
  }

  private void reportRemoval(StoredRow row, boolean due) {
    if (returning.isEmpty() || !returning.remove(row.id())) {
      edits.unindex(row.held);
      row.held.reportRemoval(listener, due);
    }
  }

  private StoredRow find(long id) {
    StoredRow arrival = arrivalWith(id);
    return arrival != null ? arrival : rows.get(id);
  }

  private @Nullable StoredRow arrivalWith(long id) {
    long index = arriving.isEmpty() ? -1 : id - arriving.get(0).id();
    return index < 0 ? null : arriving.get((int) index);
  }

  private final class Displacement implements Places.Displaced {
    @Override
    public void evict(long id) {
      StoredRow arrival = arrivalWith(id);
      if (arrival == null) {
        discard(rows.remove(id), false);
      } else {
        places.release(arrival);
        arrival.place = Place.NOWHERE;
      }
    }

    @Override
    public void outrank(long id) {
      StoredRow arrival = arrivalWith(id);
      if (arrival == null) {
        reportRemoval(rows.get(id), false);
      } else {
        arrival.place = Place.IN_RESERVE;
      }
    }
  }
}
