package dev.millrace.engine.aggregate;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.state.Codecs;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * APPROX_COUNT_DISTINCT where rows never leave: the values' hashes while they are few, and then an
 * UltraLogLog. Either depends only on the set of values, so neither order nor merging shows in it.
 * The hash function and both sizes are part of the stored format.
 */
final class DistinctSketch implements Mergeable {
  /** 4,096 registers of one byte, for a standard error of 1.2%. */
  private static final int PRECISION = 12;

  /** As many hashes as take the room of the registers. */
  private static final int MOST_HASHES = 512;

  private static final Hasher64 HASH = Hashing.komihash5_0();
  private static final long UNKNOWN = -1;

  private final Argument value;
  private final Layout.Part<State> states;
  private final ByteWriter key = new ByteWriter();

  private static final class State {
    /** In ascending order, and none once there are registers. */
    long[] hashes = {};

    @Nullable UltraLogLog registers;

    /** Kept because reading the registers costs far more than a row, and few rows change them. */
    long estimate = UNKNOWN;

    void add(long hash) {
      if (registers != null) {
        registers.add(hash, probability -> estimate = UNKNOWN);
        return;
      }
      int place = -1 - Arrays.binarySearch(hashes, hash);
      if (place >= 0 && hashes.length == MOST_HASHES) {
        openRegisters().add(hash);
      } else if (place >= 0) {
        hashes = Arrays.copyOf(hashes, hashes.length + 1);
        System.arraycopy(hashes, place, hashes, place + 1, hashes.length - 1 - place);
        hashes[place] = hash;
      }
    }

    UltraLogLog openRegisters() {
      if (registers == null) {
        registers = UltraLogLog.create(PRECISION);
        for (long hash : hashes) {
          registers.add(hash);
        }
        hashes = new long[0];
      }
      estimate = UNKNOWN;
      return registers;
    }

    long count() {
      if (registers == null) {
        return hashes.length;
      }
      if (estimate == UNKNOWN) {
        estimate = Math.max(MOST_HASHES + 1, Math.round(registers.getDistinctCountEstimate()));
      }
      return estimate;
    }

    void write(ByteWriter out) {
      out.writeBytes(registers == null ? new byte[0] : registers.getState());
      out.writeCount(hashes.length);
      for (long hash : hashes) {
        out.writeLong(hash);
      }
    }

    static State read(ByteReader in) {
      State state = new State();
      byte[] registers = in.readBytes();
      state.registers = registers.length == 0 ? null : UltraLogLog.wrap(registers);
      state.hashes = new long[in.readSize()];
      Arrays.setAll(state.hashes, i -> in.readLong());
      return state;
    }

    long heapBytes() {
      return 80 + (registers == null ? 8L * hashes.length : 1 << PRECISION);
    }
  }

  DistinctSketch(Layout layout, Argument value) {
    this.value = value;
    states = layout.part(Codecs.of(State::write, State::read, State::heapBytes), State::new);
  }

  @Override
  public void add(Accumulators group, Row inputs, Place place) {
    key.clear();
    value.writeKey(inputs, key);
    states.open(group).add(HASH.hashBytesToLong(key.array(), 0, key.size()));
  }

  @Override
  public void remove(Accumulators group, Row inputs, Place place) {
    throw new IllegalStateException("rows were said never to leave");
  }

  @Override
  public void merge(Accumulators group, Accumulators newer) {
    State other = states.find(newer);
    if (other == null) {
      return;
    }
    State state = states.open(group);
    if (other.registers != null) {
      state.openRegisters().add(other.registers);
    }
    for (long hash : other.hashes) {
      state.add(hash);
    }
  }

  @Override
  public Reading reading(AggregateCall call, Failures failures) {
    return (group, results, column) -> {
      State state = states.find(group);
      results.setLong(column, state == null ? 0 : state.count());
    };
  }
}
