package dev.millrace.engine.task;

import dev.millrace.engine.operator.Absorber;
import dev.millrace.engine.operator.Gate;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression.Field;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The readers of a channel, in order. Where several each want one value of the same column, a row
 * finds its own among them by one look-up.
 */
final class Targets {
  /** With fewer, asking each is no slower. */
  private static final int LEAST_INDEXED = 4;

  /** Whatever takes the rows for the channel's reader number {@code ordinal}. */
  record Target(
      int ordinal, Consumer<Row> reader, @Nullable Gate gate, @Nullable Absorber absorber) {
    Target(int ordinal, Consumer<Row> reader) {
      this(ordinal, reader, null, null);
    }

    /** The one value of a column that it wants, or null if it may want any. */
    @Nullable Object wanted(@Nullable Field field) {
      return gate != null && gate.field().equals(field) ? gate.value() : null;
    }
  }

  private final @Nullable Field indexed;
  private final Map<Object, Target[]> byValue = new HashMap<>();
  private final Target[] forOtherValues;

  Targets(List<Target> all) {
    indexed = mostGated(all);
    forOtherValues = wanting(null, all);
    for (Target target : all) {
      Object value = target.wanted(indexed);
      if (value != null) {
        byValue.computeIfAbsent(value, absent -> wanting(value, all));
      }
    }
  }

  /** All that may do anything with a row. */
  Target[] of(Row row) {
    return indexed == null
        ? forOtherValues
        : byValue.getOrDefault(row.boxed(indexed.column(), indexed.type()), forOtherValues);
  }

  private Target[] wanting(@Nullable Object value, List<Target> all) {
    return all.stream()
        .filter(
            target -> {
              Object wanted = target.wanted(indexed);
              return wanted == null || wanted.equals(value);
            })
        .toArray(Target[]::new);
  }

  private static @Nullable Field mostGated(List<Target> all) {
    Map<Field, Integer> gates = new LinkedHashMap<>();
    for (Target target : all) {
      if (target.gate() != null) {
        gates.merge(target.gate().field(), 1, Integer::sum);
      }
    }
    return gates.entrySet().stream()
        .filter(count -> count.getValue() >= LEAST_INDEXED)
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse(null);
  }
}
