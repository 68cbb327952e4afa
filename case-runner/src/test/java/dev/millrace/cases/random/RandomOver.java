package dev.millrace.cases.random;

import java.util.function.Supplier;

/** Writes the select list of a query whose aggregates have OVER clauses. */
final class RandomOver {
  private RandomOver() {}

  /** The five columns. A FLOAT is left out where results are compared with each other. */
  static String items(Dice dice, RandomExpressions row, boolean comparesRows) {
    String usual = partition(dice, row);
    Supplier<String> any = () -> (dice.chance(80) ? usual : partition(dice, row)) + extent(dice);
    String sliding = any.get() + " SLIDE " + dice.between(1, 3);
    boolean slides = dice.chance(25);
    Supplier<String> over = () -> " OVER (" + (slides ? sliding : any.get()) + ")";

    return "%s AS k, %s AS j, %s AS v, %s AS f, %s AS d"
        .formatted(
            dice.chance(80) ? row.column("k") : row.orderedAggregate("k") + over.get(),
            dice.chance(75) ? row.column("j") : row.orderedAggregate("j") + over.get(),
            row.integerAggregate() + over.get(),
            comparesRows ? "0.5" : row.plain().realAggregate() + over.get(),
            row.column("d"));
  }

  private static String partition(Dice dice, RandomExpressions row) {
    return dice.maybe(75, () -> "PARTITION BY " + String.join(", ", row.groups()) + " ");
  }

  private static String extent(Dice dice) {
    String rows = "ROWS " + dice.between(0, 3) + " PRECEDING";
    String range = "RANGE " + dice.seconds() + " PRECEDING";
    return dice.of(
        rows, rows, range, range, "RANGE 0 SECONDS PRECEDING", "ROWS UNLIMITED PRECEDING");
  }
}
