package dev.millrace.cases.random;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Writes expressions over sources that all have the columns {@code k STRING, j INTEGER, v LONG, f
 * FLOAT, d INTERVAL}. The FLOAT is never compared, since two right answers may differ in its last
 * digit.
 *
 * @param extras integer terms that the clause also allows, such as variables and PREV
 */
record RandomExpressions(Dice dice, List<String> aliases, List<Supplier<String>> extras) {
  RandomExpressions plain() {
    return new RandomExpressions(dice, aliases, List.of());
  }

  RandomExpressions with(Supplier<String> extra) {
    List<Supplier<String>> more = new ArrayList<>(extras);
    more.add(extra);
    return new RandomExpressions(dice, aliases, more);
  }

  String column(String name) {
    return dice.among(aliases) + "." + name;
  }

  String text() {
    if (dice.chance(85)) {
      return column("k");
    }
    return dice.of(
        "COALESCE(" + column("k") + ", 'a')",
        "IF " + column("v") + " > 2 THEN 'a' ELSE " + column("k") + " END",
        "LOWER(" + column("k") + ")");
  }

  /** An integer with few values. */
  String small() {
    return dice.chance(75) ? column("j") : "(" + integer() + ") % 3";
  }

  String integer() {
    if (!extras.isEmpty() && dice.chance(45)) {
      String extra = dice.among(extras).get();
      return dice.of(extra, column("v") + " + COALESCE(" + extra + ", 7)");
    }
    if (dice.chance(65)) {
      return column("v");
    }
    return dice.of(
        column("j"),
        column("v") + " + " + column("j"),
        column("v") + " - $step",
        "6 / " + column("j"),
        "fold(" + column("v") + ")",
        "TO_LONG(GETTIMESTAMP(" + dice.among(aliases) + "), 'seconds') % 5",
        "CASE WHEN " + column("k") + " = 'a' THEN " + column("v") + " ELSE 1 END");
  }

  String real() {
    return dice.of(
        column("f"), column("f"), column("f") + " * 0.1", column("f") + " + " + column("v"));
  }

  String condition() {
    String comparison = integer() + dice.of(" > 0", " > 1", " < 4", " <> 2", " >= " + column("j"));
    if (dice.chance(65)) {
      return comparison;
    }
    return dice.of(
        column("k") + " <> 'b'",
        column("k") + " IN ('a', 'c')",
        column("j") + " IS NOT NULL",
        "(" + comparison + " OR " + column("k") + " = 'a')",
        column("v") + " BETWEEN 1 AND 4");
  }

  List<String> groups() {
    return switch (dice.between(0, 9)) {
      case 0, 1, 2, 3 -> List.of(column("k"));
      case 4, 5, 6 -> List.of(column("j"));
      case 7 -> List.of(column("j"), column("k"));
      case 8 -> List.of(column("v"));
      default -> List.of(column("v") + " % 2");
    };
  }

  String integerAggregate() {
    if (dice.chance(12)) {
      return dice.of("digest(", "total(") + integer() + ")";
    }
    String filter = dice.chance(12) ? " FILTER (WHERE " + condition() + ")" : "";
    String function =
        dice.of("SUM(", "SUM(", "COUNT(", "MIN(", "MAX(", "COUNT(DISTINCT ", "SUM(DISTINCT ");
    return (dice.chance(20) ? "COUNT(*)" : function + integer() + ")") + filter;
  }

  String realAggregate() {
    if (dice.chance(70)) {
      String function =
          dice.of(
              "SUM",
              "AVG",
              "AVG",
              "MIN",
              "MAX",
              "MEDIAN",
              "STDDEV",
              "STDDEV_POP",
              "VAR_SAMP",
              "VAR_POP");
      return function + "(" + real() + ")";
    }
    String pair =
        dice.of("COVAR_SAMP", "COVAR_POP", "CORR", "REGR_SLOPE", "REGR_INTERCEPT", "WEIGHTED_AVG");
    return dice.chance(20)
        ? "PERCENTILE(" + real() + ", 0.3)"
        : pair + "(" + column("v") + ", " + column("j") + ")";
  }

  /** An aggregate of a column that depends on the order of the group's rows. */
  String orderedAggregate(String name) {
    String value = column(name);
    return dice.of(
        "FIRST(" + value + ")",
        "LAST(" + value + ")",
        dice.of("FIRST(", "LAST(") + value + ", 1)",
        dice.of("MIN_BY(", "MAX_BY(") + value + ", " + column("v") + ")");
  }
}
