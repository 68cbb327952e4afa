package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;

/**
 * APPROX_PERCENTILE: the exact percentile of values that are rounded to eight significant bits.
 * That moves none by more than 1/256 of itself, and leaves 128 different ones for each power of
 * two. It is a logarithmic histogram that needs no logarithm, so all machines agree, and rows can
 * leave it.
 */
final class RoundedValues implements Accumulator {
  private static final int BITS = 8;

  /** The bits of a double below its first {@link #BITS}, of which one is implied. */
  private static final int DROPPED = 53 - BITS;

  private final Argument value;
  private final SortedValues sorted;
  private final Row rounded = new Row(1);

  RoundedValues(Layout layout, Argument value) {
    this.value = value;
    sorted = new SortedValues(layout, new Argument(0, value.type()));
  }

  @Override
  public void add(Accumulators group, Row inputs, Place place) {
    sorted.add(group, round(inputs), place);
  }

  @Override
  public void remove(Accumulators group, Row inputs, Place place) {
    sorted.remove(group, round(inputs), place);
  }

  @Override
  public Reading reading(AggregateCall call, Failures failures) {
    return sorted.reading(call, failures);
  }

  private Row round(Row inputs) {
    if (value.type() == Type.FLOAT) {
      rounded.setDouble(0, round(inputs.getDouble(value.column())));
    } else {
      rounded.setLong(0, (long) round((double) inputs.getLong(value.column())));
    }
    return rounded;
  }

  private static double round(double number) {
    if (number != 0 && Math.abs(number) < Double.MIN_NORMAL) {
      // A subnormal number's significant bits begin further down.
      return round(number * 0x1p64) * 0x1p-64;
    }
    long bits = Double.doubleToRawLongBits(number) + (1L << (DROPPED - 1));
    double nearest = Double.longBitsToDouble(bits >>> DROPPED << DROPPED);
    return Double.isInfinite(nearest) ? Math.copySign(Double.MAX_VALUE, number) : nearest;
  }
}
