package dev.millrace.engine.aggregate;

import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.PagedMap;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * MIN_BY and MAX_BY, and so also MIN and MAX of strings. Each row has a standing, bytes that sort
 * the better first; among equals the older wins.
 */
abstract class Best implements Accumulator {
  final ByteWriter standing = new ByteWriter();
  private final ByteWriter record = new ByteWriter();
  private final Argument value;
  private final Argument by;
  private final boolean greatest;

  private Best(Argument value, Argument by, boolean greatest) {
    this.value = value;
    this.by = by;
    this.greatest = greatest;
  }

  static Best of(Layout layout, Removal removal, Argument value, Argument by, boolean greatest) {
    return switch (removal) {
      case NEVER -> new Running(layout, value, by, greatest);
      case OLDEST_FIRST -> new Sliding(layout, value, by, greatest);
      case ANY_ORDER -> new Ranked(layout, value, by, greatest);
    };
  }

  /** The record of the best row, if there is a row. */
  abstract @Nullable ByteReader winner(Accumulators group);

  @Override
  public final Reading reading(AggregateCall call, Failures failures) {
    return (group, results, column) -> {
      ByteReader winner = winner(group);
      if (winner != null) {
        winner.skip(winner.readSize());
        value.readValue(winner, results, column);
      }
    };
  }

  /** Sets {@link #standing}. No key is a prefix of another, so flipped bits reverse their order. */
  final void weigh(Row inputs) {
    standing.clear();
    by.writeKey(inputs, standing);
    for (int i = 0; greatest && i < standing.size(); i++) {
      standing.array()[i] ^= -1;
    }
  }

  /** So many bytes of the standing, then the value. */
  final ByteWriter record(int standingBytes, Row inputs) {
    record.clear();
    record.writeCount(standingBytes);
    record.writeRaw(standing.array(), 0, standingBytes);
    value.writeValue(inputs, record);
    return record;
  }

  /**
   * Negative if the row that was weighed is better than that of a record, zero if it is as good.
   */
  final int against(ByteReader other) {
    int length = other.readSize();
    return Arrays.compareUnsigned(
        standing.array(),
        0,
        standing.size(),
        other.array(),
        other.offset(),
        other.offset() + length);
  }

  private static final class Running extends Best implements Mergeable {
    private final Layout.Part<byte[]> best;

    Running(Layout layout, Argument value, Argument by, boolean greatest) {
      super(value, by, greatest);
      best = layout.part(Codecs.BYTES, () -> Bytes.EMPTY);
    }

    @Override
    public void add(Accumulators group, Row inputs, Place place) {
      weigh(inputs);
      ByteReader winner = winner(group);
      if (winner == null || against(winner) < 0) {
        best.set(group, record(standing.size(), inputs).toBytes());
      }
    }

    @Override
    public void merge(Accumulators group, Accumulators newer) {
      ByteReader challenger = winner(newer);
      if (challenger == null) {
        return;
      }
      int length = challenger.readSize();
      standing.clear();
      standing.writeRaw(challenger.array(), challenger.offset(), length);
      ByteReader winner = winner(group);
      if (winner == null || against(winner) < 0) {
        best.set(group, best.find(newer));
      }
    }

    @Override
    public void remove(Accumulators group, Row inputs, Place place) {
      throw new IllegalStateException("rows were said never to leave");
    }

    @Override
    @Nullable ByteReader winner(Accumulators group) {
      byte[] found = best.find(group);
      return found == null ? null : new ByteReader(found);
    }
  }

  /** A monotonic deque, as in {@link Extreme.Sliding}. */
  private static final class Sliding extends Best {
    private final Layout.Part<PagedDeque> contenders;

    Sliding(Layout layout, Argument value, Argument by, boolean greatest) {
      super(value, by, greatest);
      contenders = layout.deque();
    }

    @Override
    public void add(Accumulators group, Row inputs, Place place) {
      weigh(inputs);
      PagedDeque deque = contenders.open(group);
      while (!deque.isEmpty() && against(deque.last()) < 0) {
        deque.removeLast();
      }
      deque.addLast(record(standing.size(), inputs));
    }

    @Override
    public void remove(Accumulators group, Row inputs, Place place) {
      weigh(inputs);
      PagedDeque deque = contenders.open(group);
      if (against(deque.first()) == 0) {
        deque.removeFirst();
      }
    }

    @Override
    @Nullable ByteReader winner(Accumulators group) {
      PagedDeque deque = contenders.find(group);
      return deque == null || deque.isEmpty() ? null : deque.first();
    }
  }

  /** All rows, by standing and age. */
  private static final class Ranked extends Best {
    private final Layout.Part<PagedMap> rows;

    Ranked(Layout layout, Argument value, Argument by, boolean greatest) {
      super(value, by, greatest);
      rows = layout.map();
    }

    @Override
    public void add(Accumulators group, Row inputs, Place place) {
      rows.open(group).put(keyOf(inputs, place), record(0, inputs).toBytes());
    }

    @Override
    public void remove(Accumulators group, Row inputs, Place place) {
      rows.open(group).remove(keyOf(inputs, place));
    }

    @Override
    @Nullable ByteReader winner(Accumulators group) {
      PagedMap map = rows.find(group);
      return map == null || map.isEmpty() ? null : new ByteReader(map.first().value());
    }

    private byte[] keyOf(Row inputs, Place place) {
      weigh(inputs);
      standing.writeRaw(place.age());
      return standing.toBytes();
    }
  }
}
