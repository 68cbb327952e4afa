package dev.millrace.engine.query;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.relation.Finder;
import dev.millrace.engine.relation.Finders;
import dev.millrace.engine.relation.JoinedRow;
import dev.millrace.engine.result.Publisher;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression.Area;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Search;
import dev.millrace.model.query.SliceConditions;
import dev.millrace.model.window.Slicing;
import dev.millrace.state.Codecs;
import dev.millrace.state.Single;
import dev.millrace.state.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Time slices whose results are the rows of a join, of one source or more. As a slice closes the
 * tables hold exactly its rows: it runs over them, and then drops those that the next one lacks.
 */
final class JoinedSlice implements RunningOperator {
  private final Slicing.ByTime slices;
  private final OperatorContext context;
  private final SliceTable[] tables;
  private final Scope scope;
  private final SliceIntake.Bounds bounds = new SliceIntake.Bounds();
  private final JoinedRow joined;
  private final List<Search> searches;
  private final Finder[] finders;
  private final Publisher publisher;
  private final PaneClock clock;

  /** How many rows have led a search in the slice that is closing, over all its searches. */
  private final Single<Long> led;

  /** Stands for a group key, so that RANDOM() depends on the leading row alone. */
  private final Row identity = new Row(1);

  private final ByteWriter order = new ByteWriter();

  JoinedSlice(Operator.Slice plan, Slicing.ByTime slices, OperatorContext context) {
    this.slices = slices;
    this.context = context;
    SliceConditions conditions = SliceConditions.of(plan.links(), plan.where(), plan.lookups());
    SliceTable[] all = new SliceTable[plan.sources().size()];
    for (int source = 0; source < all.length; source++) {
      all[source] = new SliceTable(plan, source, conditions.onArrival().get(source), context);
    }
    tables = all;
    Row lookups = new Row(plan.lookups().size());
    scope = context.newScope(all.length);
    scope.setArea(Area.LOOKUP, lookups);
    scope.setArea(Area.KEY, identity);
    bounds.showIn(scope);
    joined = new JoinedRow(scope, all.length, (source, row) -> all[source].fillSlots(row, lookups));
    searches = conditions.searches();
    finders =
        new Finders(
                conditions.atClose(),
                plan.probes(),
                (source, key) -> all[source].cursor(key),
                joined,
                context.compiler())
            .of(searches);
    publisher = Publisher.of(plan.results(), context, Phase.CLOSE);
    led = context.state().single("led", Codecs.LONG, () -> 0L);
    TurnCells cells = new TurnCells(plan, scope, context);
    clock =
        new PaneClock(
            slices,
            slices::lastEnd,
            end -> !slices.hasEndAt(end) || cells.during(() -> close(end)),
            context);
  }

  @Override
  public void accept(int port, Row row) {
    if (tables[port].admits(row) && clock.enter(row.time())) {
      tables[port].add(row);
    }
  }

  private boolean close(long end) {
    long start = Micros.plus(end, -slices.size());
    bounds.set(start, end);
    if (!publishPiece() || !dropPiece(Micros.plus(start, slices.slide()))) {
      return false;
    }
    led.clear();
    return true;
  }

  /** Once it is done, dropping rows only makes the tables shorter, so it stays done. */
  private boolean publishPiece() {
    long work = -rowsRead();
    long done = led.get();
    long before = 0;
    for (int search = 0; search < finders.length; search++) {
      SliceTable leading = tables[searches.get(search).start()];
      for (; done < before + leading.size(); done++) {
        if (work++ + rowsRead() >= RunningWindow.PIECE) {
          led.set(done);
          return false;
        }
        publishLedBy(search, leading.row(done - before));
      }
      before += leading.size();
    }
    led.set(done);
    return true;
  }

  private long rowsRead() {
    long read = 0;
    for (SliceTable table : tables) {
      read += table.rowsRead;
    }
    return read;
  }

  private void publishLedBy(int search, Row leader) {
    byte[] age = SliceTable.age(leader);
    identity.setObject(0, age);
    joined.bind(searches.get(search).start(), leader, 0);
    int limit = context.limits().resultsPerRow();
    List<JoinedRow.Copy> found = new ArrayList<>();
    if (!finders[search].forEach(() -> found.add(joined.copy()) && found.size() <= limit)) {
      context
          .trigger()
          .limitReached(
              "one row of a slice has more than "
                  + limit
                  + " results, so none of them was published; narrow the join or raise"
                  + " results-per-row");
      return;
    }
    Collections.sort(found);
    for (int index = 0; index < found.size(); index++) {
      joined.restore(found.get(index));
      order.clear();
      writeOrdinal(search);
      order.writeRaw(age);
      writeOrdinal(index);
      publisher.publishDue(scope, order.toBytes());
      publisher.endGroup(scope);
    }
  }

  /** One byte for a small number, and bytes that sort after those for a larger one. */
  private void writeOrdinal(int ordinal) {
    order.writeByte(Math.min(ordinal, 0xFF));
    if (ordinal >= 0xFF) {
      order.writeLong(ordinal);
    }
  }

  private boolean dropPiece(long before) {
    int count = 0;
    for (SliceTable table : tables) {
      while (table.dropOldest(before)) {
        if (++count == RunningWindow.PIECE) {
          return false;
        }
      }
    }
    return true;
  }
}
