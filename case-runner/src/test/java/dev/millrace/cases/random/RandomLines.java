package dev.millrace.cases.random;

import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Input;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes input with few keys, some NULLs, and timestamps in whole seconds, so that they are often
 * equal and often on the edge of a window. No row is late.
 */
final class RandomLines {
  private RandomLines() {}

  static List<Line> make(Dice dice, List<Input> inputs) {
    List<Line> lines = new ArrayList<>();
    List<Input> timed = new ArrayList<>();
    for (Input input : inputs) {
      if (input.timing().stamp() != Input.Stamp.NONE) {
        timed.add(input);
      }
      for (int n = 0; input.timing().stamp() == Input.Stamp.NONE && n < 6; n++) {
        lines.add(new Line(input.name(), row(dice, 0)));
      }
    }
    long time = seconds(dice.between(8, 12));
    long promised = 0;
    Set<String> taken = new HashSet<>();
    for (int count = dice.between(12, 36); count > 0; count--) {
      time += seconds(dice.among(List.of(0, 0, 0, 1, 1, 1, 2, 4)));
      if (dice.chance(6)) {
        lines.add(Line.clock(time));
        promised = time;
        continue;
      }
      Input input = dice.among(timed);
      long behind = Math.min(input.timing().outOfOrderDelay(), seconds(dice.between(0, 2)));
      long stamp = Math.max(promised, time - behind);
      // Rows of one instant are ordered by partition, which PARTITIONED BY lets the layout decide.
      if (input.partitionedBy().isEmpty() || taken.add(input.name() + stamp)) {
        lines.add(new Line(input.name(), row(dice, stamp)));
      }
    }
    lines.add(Line.clock(time + seconds(dice.between(0, 9))));
    return lines;
  }

  private static Row row(Dice dice, long time) {
    Row row = new Row(5);
    row.setTime(time);
    row.setObject(0, dice.of("a", "a", "b", "c", "d"));
    row.setLong(1, dice.between(0, 3));
    row.setLong(2, dice.between(0, 5));
    row.setDouble(3, dice.between(-30, 90) / 10.0);
    row.setLong(4, seconds(dice.between(0, 6)));
    if (dice.chance(20)) {
      row.setNull(dice.between(0, 4));
    }
    return row;
  }

  private static long seconds(int count) {
    return count * Micros.PER_SECOND;
  }
}
