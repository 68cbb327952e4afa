package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;

/** MIN or MAX of values that fit a word, for rows that do not leave out of order. */
abstract class Extreme implements Accumulator {
  /** The word that holds the result. */
  final int best;

  private final int input;
  private final boolean floats;
  private final long flip;

  private Extreme(Layout layout, Argument value, boolean greatest) {
    input = value.column();
    floats = value.type() == Type.FLOAT;
    flip = greatest ? 0 : -1;
    best = floats ? layout.floatWord() : layout.word();
  }

  abstract boolean hasValue(Accumulators group);

  @Override
  public final Reading reading(AggregateCall call, Failures failures) {
    return (group, results, column) -> {
      if (hasValue(group)) {
        results.setLong(column, group.words[best]);
      }
    };
  }

  /** The bits of the row's value, with -0.0 as the 0.0 that it equals. */
  final long valueOf(Row inputs) {
    long bits = inputs.getLong(input);
    return floats && bits == Long.MIN_VALUE ? 0 : bits;
  }

  /** A number that is greater for a better value. */
  final long merit(long bits) {
    return (floats ? bits ^ ((bits >> (Long.SIZE - 1)) & Long.MAX_VALUE) : bits) ^ flip;
  }

  /** Rows never leave, so only the result is kept. */
  static final class Running extends Extreme implements Mergeable {
    private final int found;

    Running(Layout layout, Argument value, boolean greatest) {
      super(layout, value, greatest);
      found = layout.word();
    }

    @Override
    public void add(Accumulators group, Row inputs, Place place) {
      offer(group, valueOf(inputs));
    }

    @Override
    public void merge(Accumulators group, Accumulators newer) {
      if (hasValue(newer)) {
        offer(group, newer.words[best]);
      }
    }

    private void offer(Accumulators group, long value) {
      if (!hasValue(group) || merit(value) > merit(group.words[best])) {
        group.words[best] = value;
        group.words[found] = 1;
      }
    }

    @Override
    public void remove(Accumulators group, Row inputs, Place place) {
      throw new IllegalStateException("rows were said never to leave");
    }

    @Override
    boolean hasValue(Accumulators group) {
      return group.words[found] != 0;
    }
  }

  /**
   * Rows leave oldest first, so a value that a newer one beats can never be the result. The others
   * form a deque, oldest and best first, which each value enters and leaves once.
   */
  static final class Sliding extends Extreme {
    private final WordDeque contenders;

    Sliding(Layout layout, Argument value, boolean greatest) {
      super(layout, value, greatest);
      contenders = new WordDeque(layout);
    }

    @Override
    public void add(Accumulators group, Row inputs, Place place) {
      long value = valueOf(inputs);
      long merit = merit(value);
      if (contenders.isEmpty(group) || merit > merit(group.words[best])) {
        contenders.clear(group);
        group.words[best] = value;
      } else {
        while (merit(contenders.last(group)) < merit) {
          contenders.removeLast(group);
        }
      }
      contenders.addLast(group, value);
    }

    @Override
    public void remove(Accumulators group, Row inputs, Place place) {
      if (valueOf(inputs) == group.words[best]) {
        contenders.removeFirst(group);
        group.words[best] = contenders.isEmpty(group) ? 0 : contenders.first(group);
      }
    }

    @Override
    boolean hasValue(Accumulators group) {
      return !contenders.isEmpty(group);
    }
  }
}
