package dev.millrace.engine.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.engine.operator.Phase;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class PositionTest {
  /** In the order of the sequential run. */
  private static List<Position> ascending() {
    List<Position> all = new ArrayList<>();
    for (long time : new long[] {Long.MIN_VALUE, -1, 0, 1_700_000_000_000_000L, Long.MAX_VALUE}) {
      for (int round : new int[] {0, 1, Position.LAST_ROUND}) {
        for (Phase phase : Phase.values()) {
          long rank = Position.inRound(Position.rank(phase, 4_999, 63), round);
          all.add(at(time, rank, 0));
          for (long ordinal : new long[] {0, 1, 239, 240, 255, 256, 1L << 40}) {
            all.add(at(time, rank, 0, ordinal));
            all.add(at(time, rank, 0, ordinal, 0));
            all.add(at(time, rank, 0, ordinal, 70_000));
          }
          all.add(at(time, rank, 1L << 35));
        }
      }
    }
    return all;
  }

  static Position at(long time, long rank, long offset, long... path) {
    Position position = new Position();
    position.set(time, rank, offset);
    Arrays.stream(path).forEach(position::descend);
    return position;
  }

  @Test
  void positionsAndTheirAgesSortAsTheRunDoes() {
    List<Position> all = ascending();
    for (int i = 1; i < all.size(); i++) {
      assertThat(all.get(i - 1)).isLessThan(all.get(i));
      byte[] earlier = all.get(i - 1).toSortable();
      byte[] later = all.get(i).toSortable();
      assertThat(Arrays.compareUnsigned(earlier, later)).isNegative();
      assertThat(Arrays.mismatch(earlier, later)).isLessThan(earlier.length);
    }
  }

  @Test
  void aRunOfPositionsIsReadBackFromItsDifferences() {
    ByteWriter out = new ByteWriter();
    Position previous = new Position();
    for (Position position : ascending()) {
      position.writeAfter(previous, out);
      previous = position;
    }
    ByteReader in = new ByteReader(out.toBytes());
    Position read = new Position();
    for (Position position : ascending()) {
      read.readNext(in);
      assertThat(read).isEqualByComparingTo(position);
    }
  }

  @Test
  void rowsOfAClosingSliceAreStampedJustBeforeItsEnd() {
    assertThat(at(10, Position.rank(Phase.CLOSE, 3, 0), 0).timestamp()).isEqualTo(9);
    assertThat(at(10, Position.rank(Phase.TIMER, 3, 0), 0).timestamp()).isEqualTo(10);
  }
}
