package dev.millrace.engine.join;

import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.relation.RowCursor;
import dev.millrace.engine.window.Columns;
import dev.millrace.engine.window.Reading;
import dev.millrace.engine.window.RunningWindow;
import dev.millrace.engine.window.WindowListener;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Joins;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.model.query.Asked;
import dev.millrace.model.query.Lookup;
import dev.millrace.model.query.Probe;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Window;
import dev.millrace.state.Codecs;
import dev.millrace.state.bytes.RowCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a join's FROM: its window, the indexes on that, and its lookups. PREV is known only
 * as a row arrives, so its values are kept with the row, after the source's own columns.
 */
final class JoinSource {
  private final int width;
  private final Row slots;
  private final int[] previousSlots;
  private final boolean readsWindow;
  private final List<List<Expression>> keys;
  private final JoinIndex[] indexes;
  private final RunningWindow window;
  private final JoinTrigger trigger;
  private final @Nullable AskedRows asked;

  JoinSource(
      Operator.Join plan,
      int source,
      Row slots,
      WindowListener listener,
      JoinTrigger trigger,
      OperatorContext context) {
    this.slots = slots;
    this.trigger = trigger;
    Asked call = plan.sources().get(source).asked();
    asked = call == null ? null : new AskedRows(call, context.compiler(), trigger);
    List<Lookup> lookups = plan.lookups();
    int[] own =
        IntStream.range(0, lookups.size()).filter(i -> lookups.get(i).source() == source).toArray();
    previousSlots =
        IntStream.of(own).filter(i -> lookups.get(i).kind() == Lookup.Kind.PREV).toArray();
    readsWindow = own.length > previousSlots.length;
    keys =
        plan.probes().stream()
            .filter(probe -> probe.source() == source && call == null)
            .map(Probe::key)
            .distinct()
            .toList();

    List<Type> types =
        new ArrayList<>(context.schema(plan.sources().get(source).channel()).types());
    width = types.size();
    List<Integer> used = call == null ? usedColumns(plan, source) : List.of();
    List<Integer> stored = new ArrayList<>(used);
    for (int slot : previousSlots) {
      stored.add(types.size());
      types.add(lookups.get(slot).value().type());
    }
    Bucket.Format format =
        new Bucket.Format(
            context.state().part("i" + source), Codecs.row(new RowCodec(types, stored)));
    Scope scope = new Scope(trigger, 1);
    indexes = new JoinIndex[keys.size()];
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = new JoinIndex("k" + i, context.compiler().key(keys.get(i)), scope, format);
    }

    boolean triggers =
        plan.ports().stream().anyMatch(port -> port.source() == source && port.triggers());
    List<Integer> onLeaving =
        needsWholeRows(plan, source)
            ? used
            : Columns.of(0, keys.stream().flatMap(List::stream).toList());
    window =
        new RunningWindow(
            new Reading(plan, source, triggers ? Phase.TIMER : Phase.DROP, onLeaving, false, slots),
            listener,
            context);
  }

  /** Takes a row on one of its ports, and reports the step to its listener. */
  void accept(Port port, Row row) {
    if (asked == null) {
      window.accept(port, row);
    } else {
      asked.accept(row);
    }
  }

  /** What is asked for each row of the stream, if the source has no window of its own. */
  @Nullable AskedRows asked() {
    return asked;
  }

  /** The row that the window is reporting as an arrival, with its PREV values. */
  Row withPrevious(Row row) {
    if (previousSlots.length == 0) {
      return row;
    }
    Row wide = widened(row);
    for (int i = 0; i < previousSlots.length; i++) {
      wide.copy(width + i, slots, previousSlots[i]);
    }
    return wide;
  }

  /** Any other row that the window reports, with NULL in their place. */
  Row withoutPrevious(Row row) {
    return previousSlots.length == 0 ? row : widened(row);
  }

  void add(long id, Row row) {
    for (JoinIndex index : indexes) {
      index.add(id, row);
    }
  }

  void remove(long id, Row row) {
    trigger.setRepeating(true);
    for (JoinIndex index : indexes) {
      index.remove(id, row);
    }
    trigger.setRepeating(false);
  }

  /** As {@link JoinIndex#hide}. */
  void hide(long id) {
    for (JoinIndex index : indexes) {
      index.hide(id);
    }
  }

  RowCursor cursor(List<Expression> key) {
    return asked != null ? asked.cursor(key) : indexes[keys.indexOf(key)].cursor();
  }

  /** Fills the source's LOOKUP slots for one of its rows, or for padding. */
  void lookUp(@Nullable Row row) {
    for (int i = 0; i < previousSlots.length; i++) {
      if (row == null) {
        slots.setNull(previousSlots[i]);
      } else {
        slots.copy(previousSlots[i], row, width + i);
      }
    }
    if (readsWindow) {
      window.lookUp(row);
    }
  }

  private Row widened(Row row) {
    Row wide = new Row(width + previousSlots.length);
    wide.setTime(row.time());
    for (int column = 0; column < width; column++) {
      wide.copy(column, row, column);
    }
    return wide;
  }

  /** Whether a row is needed again, beyond its keys: to be joined as it leaves, or to come back. */
  private static boolean needsWholeRows(Operator.Join plan, int source) {
    Window policy = plan.sources().get(source).window();
    return Joins.isFollowedWhole(plan)
        || (policy != null && policy.capacity() instanceof Capacity.Ranked);
  }

  /** Those that the join reads, and those by which a lookup finds the row's window. */
  private static List<Integer> usedColumns(Operator.Join plan, int source) {
    Window policy = plan.sources().get(source).window();
    Stream<Expression> per = policy == null ? Stream.empty() : policy.per().stream();
    return Columns.of(
        source,
        Stream.concat(JoinExpressions.all(plan), per.map(key -> Expressions.onSource(key, source)))
            .toList());
  }
}
