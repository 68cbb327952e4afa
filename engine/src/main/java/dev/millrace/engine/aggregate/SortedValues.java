package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.AggregateFunction;
import dev.millrace.state.PagedMap;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import java.util.List;

/** A group's values in order, each with its count: MEDIAN, PERCENTILE, MIN and MAX. */
final class SortedValues implements Accumulator {
  /** Up to here a double holds every integer, and differences are far from overflowing. */
  private static final double PRECISE = 0x1p53;

  private final Argument value;
  private final List<Type> keyTypes;
  private final Layout.Part<PagedMap> values;
  private final ByteWriter key = new ByteWriter();

  SortedValues(Layout layout, Argument value) {
    this.value = value;
    keyTypes = List.of(value.type());
    values = layout.map();
  }

  @Override
  public void add(Accumulators group, Row inputs, Place place) {
    values.open(group).add(keyOf(inputs), 1);
  }

  @Override
  public void remove(Accumulators group, Row inputs, Place place) {
    values.open(group).add(keyOf(inputs), -1);
  }

  @Override
  public Reading reading(AggregateCall call, Failures failures) {
    AggregateFunction function = call.function();
    double fraction =
        function == AggregateFunction.PERCENTILE || function == AggregateFunction.APPROX_PERCENTILE
            ? Double.parseDouble(Feeds.setting(call))
            : 0.5;
    return (group, results, column) -> {
      PagedMap sorted = values.find(group);
      if (sorted == null || sorted.isEmpty()) {
        return;
      }
      switch (function) {
        case MIN -> results.copy(column, decode(sorted.first()), 0);
        case MAX -> results.copy(column, decode(sorted.last()), 0);
        default -> percentile(sorted, fraction, results, column);
      }
    };
  }

  private void percentile(PagedMap sorted, double fraction, Row results, int column) {
    double position = fraction * (sorted.total() - 1);
    long rank = (long) position;
    double share = position - rank;
    Row below = decode(sorted.at(rank));
    Row above = share == 0 ? below : decode(sorted.at(rank + 1));
    if (!value.type().isNumber()) {
      results.setLong(column, between(below, above, share).toNearestLong());
      return;
    }
    double low = asDouble(below);
    double high = asDouble(above);
    results.setDouble(
        column,
        low > -PRECISE && high < PRECISE
            ? low + (high - low) * share
            : between(below, above, share).toDouble());
  }

  private Exact between(Row below, Row above, double share) {
    Argument decoded = new Argument(0, value.type());
    Exact low = decoded.exact(below);
    return low.plus(decoded.exact(above).minus(low).times(Exact.of(share)));
  }

  private double asDouble(Row decoded) {
    return value.type() == Type.FLOAT ? decoded.getDouble(0) : (double) decoded.getLong(0);
  }

  private Row decode(PagedMap.Item item) {
    return KeyCodec.read(new ByteReader(item.key()), keyTypes);
  }

  private byte[] keyOf(Row inputs) {
    key.clear();
    value.writeKey(inputs, key);
    return key.toBytes();
  }
}
