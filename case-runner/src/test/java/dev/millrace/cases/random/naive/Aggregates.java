package dev.millrace.cases.random.naive;

import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.AggregateFunction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The textbook formula of each aggregate. */
final class Aggregates {
  private Aggregates() {}

  /** Aggregate number {@code index} of a query, over a group's members, oldest first. */
  static @Nullable Object of(
      AggregateCall call, int index, List<Match> members, Comparator<Match> firstToLast) {
    AggregateFunction function = call.function();
    boolean positional = function == AggregateFunction.FIRST || function == AggregateFunction.LAST;

    Stream<Key> rows =
        (positional ? members.stream().sorted(firstToLast) : members.stream())
            .map(member -> member.arguments().get(index))
            .filter(Objects::nonNull)
            .filter(row -> positional || call.routine() != null || !row.values().contains(null));
    List<Key> counted = (call.distinct() ? rows.distinct() : rows).toList();
    if (counted.isEmpty()) {
      return function == AggregateFunction.COUNT ? 0L : null;
    }
    return over(call, counted);
  }

  private static @Nullable Object over(AggregateCall call, List<Key> rows) {
    int n = rows.size();
    return switch (call.function()) {
      case COUNT -> (long) n;
      case SUM ->
          call.type() == Type.FLOAT ? (Object) sum(rows, 0) : (Object) Math.round(sum(rows, 0));
      case AVG -> mean(rows, 0);
      case MIN -> Collections.min(rows).get(0);
      case MAX -> Collections.max(rows).get(0);
      case FIRST -> at(rows, (int) number(rows.get(0), 1));
      case LAST -> at(rows, n - 1 - (int) number(rows.get(0), 1));
      case MEDIAN -> percentile(rows, 0.5);
      case PERCENTILE -> percentile(rows, number(rows.get(0), 1));
      case STDDEV_SAMP -> finite(Math.sqrt(moment(rows, 0, 0) / (n - 1)));
      case STDDEV_POP -> Math.sqrt(moment(rows, 0, 0) / n);
      case VAR_SAMP -> finite(moment(rows, 0, 0) / (n - 1));
      case VAR_POP -> moment(rows, 0, 0) / n;
      case COVAR_SAMP -> finite(moment(rows, 0, 1) / (n - 1));
      case COVAR_POP -> moment(rows, 0, 1) / n;
      case CORR -> finite(moment(rows, 0, 1) / Math.sqrt(moment(rows, 0, 0) * moment(rows, 1, 1)));
      case REGR_SLOPE -> finite(slope(rows));
      case REGR_INTERCEPT -> finite(mean(rows, 0) - slope(rows) * mean(rows, 1));
      case WEIGHTED_AVG ->
          finite(
              rows.stream().mapToDouble(row -> number(row, 0) * number(row, 1)).sum()
                  / sum(rows, 1));
      case DEFINED -> defined(Objects.requireNonNull(call.routine()).name(), rows);
      case MIN_BY -> best(rows, 1);
      case MAX_BY -> best(rows, -1);
      case STRING_AGG ->
          rows.stream()
              .map(row -> String.valueOf(row.get(0)))
              .collect(Collectors.joining(String.valueOf(rows.get(0).get(1))));
      case APPROX_COUNT_DISTINCT, APPROX_PERCENTILE, APPROX_TOP_K, PLUG_IN ->
          throw new IllegalArgumentException("no formula for " + call.plugIn());
    };
  }

  /** The aggregates that every random program declares. */
  private static long defined(String name, List<Key> rows) {
    long value = name.equals("digest") ? 1 : 0;
    for (Key row : rows) {
      Long x = (Long) row.get(0);
      value =
          name.equals("digest")
              ? (value * 3 + Objects.requireNonNullElse(x, 2L)) % 7
              : value + Objects.requireNonNullElse(x, 0L);
    }
    return value;
  }

  private static @Nullable Object at(List<Key> rows, int place) {
    return place >= 0 && place < rows.size() ? rows.get(place).get(0) : null;
  }

  private static @Nullable Object best(List<Key> rows, int sign) {
    List<Key> sorted = new ArrayList<>(rows);
    sorted.sort((left, right) -> sign * Key.compareValues(left.get(1), right.get(1)));
    return sorted.get(0).get(0);
  }

  private static double percentile(List<Key> rows, double fraction) {
    double[] sorted = rows.stream().mapToDouble(row -> number(row, 0)).sorted().toArray();
    double place = fraction * (sorted.length - 1);
    double below = sorted[(int) Math.floor(place)];
    return below + (sorted[(int) Math.ceil(place)] - below) * (place - Math.floor(place));
  }

  private static double slope(List<Key> rows) {
    return moment(rows, 0, 1) / moment(rows, 1, 1);
  }

  private static double moment(List<Key> rows, int one, int other) {
    double meanOfOne = mean(rows, one);
    double meanOfOther = mean(rows, other);
    return rows.stream()
        .mapToDouble(row -> (number(row, one) - meanOfOne) * (number(row, other) - meanOfOther))
        .sum();
  }

  private static double mean(List<Key> rows, int argument) {
    return sum(rows, argument) / rows.size();
  }

  private static double sum(List<Key> rows, int argument) {
    return rows.stream().mapToDouble(row -> number(row, argument)).sum();
  }

  private static double number(Key row, int argument) {
    return ((Number) Objects.requireNonNull(row.get(argument))).doubleValue();
  }

  private static @Nullable Double finite(double value) {
    return Double.isFinite(value) ? value : null;
  }
}
