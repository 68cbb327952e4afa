package dev.millrace.engine.aggregate;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Routines;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.RoutineUse;
import dev.millrace.state.StateOwner;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The cross product of the results of a query's SQL aggregates, the first varying slowest. */
final class RoutineResults {
  /** An aggregate, the slots that its columns fill, and its current result. */
  private static final class Wheel {
    final RoutineAccumulator accumulator;
    int[] slots = {};
    int[] columns = {};
    List<Row> rows = List.of();
    int at;

    Wheel(RoutineAccumulator accumulator) {
      this.accumulator = accumulator;
    }

    void show(int index, Row target) {
      at = index;
      Row row = rows.get(index);
      for (int i = 0; i < slots.length; i++) {
        if (row.width() == 0) {
          target.setNull(slots[i]);
        } else {
          target.copy(slots[i], row, columns[i]);
        }
      }
    }
  }

  private final ExpressionCompiler compiler;
  private final Trigger trigger;
  private final StateOwner state;
  private final int most;
  private final Map<AggregateCall, Wheel> byCall = new HashMap<>();
  private Wheel[] wheels = {};
  private int ordinal;

  RoutineResults(ExpressionCompiler compiler, Trigger trigger, StateOwner state) {
    this.compiler = compiler;
    this.trigger = trigger;
    this.state = state;
    most = compiler.limits().resultsPerRow();
  }

  /**
   * What the calls for all the columns of one result have in common. Other calls stay as they are.
   */
  static AggregateCall whole(AggregateCall call) {
    RoutineUse use = call.routine();
    return use == null
        ? call
        : new AggregateCall(
            call.function(),
            null,
            call.arguments(),
            call.distinct(),
            call.filter(),
            Type.BOOLEAN,
            use.withColumn(0));
  }

  /** The accumulator of a {@link #whole} call. */
  Accumulator accumulator(
      Layout layout, Removal removal, AggregateCall call, List<Argument> arguments) {
    Routines.Aggregate aggregate =
        compiler
            .routines()
            .aggregate(
                Objects.requireNonNull(call.routine()), removal != Removal.NEVER, state, trigger);
    Wheel wheel = new Wheel(new RoutineAccumulator(layout, removal, call, arguments, aggregate));
    byCall.put(call, wheel);
    wheels = Arrays.copyOf(wheels, wheels.length + 1);
    wheels[wheels.length - 1] = wheel;
    return wheel.accumulator;
  }

  /** Has a call, if it is of such an aggregate and has its accumulator, fill a slot. */
  void bind(AggregateCall call, int slot) {
    RoutineUse use = call.routine();
    if (use == null) {
      return;
    }
    Wheel wheel = Objects.requireNonNull(byCall.get(whole(call)));
    wheel.slots = IntStream.concat(IntStream.of(wheel.slots), IntStream.of(slot)).toArray();
    wheel.columns =
        IntStream.concat(IntStream.of(wheel.columns), IntStream.of(use.column())).toArray();
  }

  boolean isUsed() {
    return wheels.length > 0;
  }

  /** Fills the slots with a group's first result, and says whether it has one. */
  boolean first(Accumulators group, Row target) {
    ordinal = 0;
    long product = 1;
    for (Wheel wheel : wheels) {
      wheel.rows = wheel.accumulator.results(group);
      product = Math.min(product * wheel.rows.size(), most + 1L);
    }
    if (product > most) {
      trigger.limitReached(
          "the aggregates of one group have more than %d results, so none of them was published; return fewer rows or raise results-per-row"
              .formatted(most));
    }
    if (product == 0 || product > most) {
      return false;
    }
    for (Wheel wheel : wheels) {
      wheel.show(0, target);
    }
    return true;
  }

  /** The number of the current result, from 0. */
  int ordinal() {
    return ordinal;
  }

  boolean next(Row target) {
    ordinal++;
    for (int i = wheels.length - 1; i >= 0; i--) {
      Wheel wheel = wheels[i];
      if (wheel.at + 1 < wheel.rows.size()) {
        wheel.show(wheel.at + 1, target);
        for (int later = i + 1; later < wheels.length; later++) {
          wheels[later].show(0, target);
        }
        return true;
      }
    }
    return false;
  }
}
