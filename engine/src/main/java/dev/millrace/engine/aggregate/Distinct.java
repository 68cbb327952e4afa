package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.state.PagedMap;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.Arrays;
import java.util.List;

/** Shows another accumulator one row for each set of argument values that the group has. */
abstract class Distinct implements Accumulator {
  final Accumulator inner;
  final Layout.Part<PagedMap> seen;
  private final Argument[] arguments;
  private final ByteWriter key = new ByteWriter();

  private Distinct(Layout layout, List<Argument> arguments, Accumulator inner) {
    this.inner = inner;
    this.seen = layout.map();
    this.arguments = arguments.toArray(Argument[]::new);
  }

  @Override
  public final Reading reading(AggregateCall call, Failures failures) {
    return inner.reading(call, failures);
  }

  final byte[] valuesOf(Row inputs) {
    key.clear();
    for (Argument argument : arguments) {
      argument.writeKey(inputs, key);
    }
    return key.toBytes();
  }

  /** For an accumulator to which it does not matter which of the equal rows it has. */
  static final class ByCount extends Distinct {
    ByCount(Layout layout, List<Argument> arguments, Accumulator inner) {
      super(layout, arguments, inner);
    }

    @Override
    public void add(Accumulators group, Row inputs, Place place) {
      if (seen.open(group).add(valuesOf(inputs), 1) == 1) {
        inner.add(group, inputs, place);
      }
    }

    @Override
    public void remove(Accumulators group, Row inputs, Place place) {
      if (seen.open(group).add(valuesOf(inputs), -1) == 0) {
        inner.remove(group, inputs, place);
      }
    }
  }

  /** For one that orders its rows: it has the oldest of the equal rows, and then the next. */
  static final class ByOldest extends Distinct {
    private final Place other = new Place();

    ByOldest(Layout layout, List<Argument> arguments, Accumulator inner) {
      super(layout, arguments, inner);
    }

    @Override
    public void add(Accumulators group, Row inputs, Place place) {
      byte[] values = valuesOf(inputs);
      boolean repeats = findOldest(group, values);
      seen.open(group).put(Bytes.concat(values, place.age()), Bytes.EMPTY);
      if (!repeats || isOlderThanOther(place)) {
        if (repeats) {
          inner.remove(group, inputs, other);
        }
        inner.add(group, inputs, place);
      }
    }

    @Override
    public void remove(Accumulators group, Row inputs, Place place) {
      byte[] values = valuesOf(inputs);
      seen.open(group).remove(Bytes.concat(values, place.age()));
      boolean repeats = findOldest(group, values);
      if (!repeats || isOlderThanOther(place)) {
        inner.remove(group, inputs, place);
        if (repeats) {
          inner.add(group, inputs, other);
        }
      }
    }

    /** Points {@link #other} at the oldest row with these values, if there is one. */
    private boolean findOldest(Accumulators group, byte[] values) {
      PagedMap.Item oldest = seen.open(group).ceiling(values);
      if (oldest == null || !Bytes.startsWith(oldest.key(), values)) {
        return false;
      }
      byte[] age = Arrays.copyOfRange(oldest.key(), values.length, oldest.key().length);
      other.at(age, age);
      return true;
    }

    private boolean isOlderThanOther(Place place) {
      return Arrays.compareUnsigned(place.age(), other.age()) < 0;
    }
  }
}
