package dev.millrace.cases.random;

import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Compares two runs: the same rows with the same timestamps, and in a stream with a key, the rows
 * of each key in the same order.
 *
 * @param tolerance for the FLOAT column
 */
record Comparison(Program program, double tolerance) {
  private static final int FLOAT = 3;
  private static final List<Integer> EXACT = List.of(0, 1, 2, 4);

  Optional<String> firstDifference(Observed expected, Observed actual) {
    Stream<Optional<String>> streams =
        program.operators(Operator.Sink.class).stream()
            .map(sink -> inStream(sink, expected, actual));
    Stream<Optional<String>> windows =
        expected.windows().keySet().stream().map(window -> inWindow(window, expected, actual));
    return Stream.concat(streams, windows).flatMap(Optional::stream).findFirst();
  }

  private Optional<String> inStream(Operator.Sink sink, Observed expected, Observed actual) {
    String name = sink.source().channel();
    List<Row> wanted = expected.streams().getOrDefault(name, List.of());
    List<Row> got = actual.streams().getOrDefault(name, List.of());
    Optional<String> rows =
        between(wanted, got, Comparator.comparingLong(Row::time).thenComparing(byValues()));
    if (rows.isPresent() || sink.key().isEmpty()) {
      return rows.map(difference -> name + ": " + difference);
    }
    return between(wanted, got, Comparator.comparing(row -> text(row, sink.key())))
        .map(difference -> name + ", in the order of one key: " + difference);
  }

  private Optional<String> inWindow(String name, Observed expected, Observed actual) {
    return between(untimed(expected, name), untimed(actual, name), byValues())
        .map(difference -> "window " + name + ": " + difference);
  }

  private static List<Row> untimed(Observed observed, String window) {
    return observed.windows().getOrDefault(window, List.of()).stream()
        .map(row -> row.at(0))
        .toList();
  }

  private Optional<String> between(List<Row> expected, List<Row> actual, Comparator<Row> order) {
    List<Row> wanted = expected.stream().sorted(order).toList();
    List<Row> got = actual.stream().sorted(order).toList();
    for (int index = 0; index < Math.max(wanted.size(), got.size()); index++) {
      if (index >= wanted.size()
          || index >= got.size()
          || !same(wanted.get(index), got.get(index))) {
        return Optional.of("expected " + show(wanted, index) + " but got " + show(got, index));
      }
    }
    return Optional.empty();
  }

  private boolean same(Row expected, Row actual) {
    if (expected.time() != actual.time() || tolerance == 0) {
      return expected.time() == actual.time() && expected.sameValues(actual);
    }
    double wanted = expected.getDouble(FLOAT);
    return text(expected, EXACT).equals(text(actual, EXACT))
        && expected.isNull(FLOAT) == actual.isNull(FLOAT)
        && Math.abs(wanted - actual.getDouble(FLOAT)) <= tolerance * Math.max(1, Math.abs(wanted));
  }

  private static Comparator<Row> byValues() {
    return Comparator.<Row, String>comparing(row -> text(row, EXACT))
        .thenComparing(row -> row.isNull(FLOAT))
        .thenComparingDouble(row -> row.getDouble(FLOAT));
  }

  private static String text(Row row, List<Integer> columns) {
    return columns.stream()
        .map(column -> Objects.toString(row.boxed(column, CaseText.SCHEMA.column(column).type())))
        .toList()
        .toString();
  }

  private static String show(List<Row> rows, int index) {
    return index < rows.size()
        ? CaseText.values(rows.get(index)) + " at " + CaseText.seconds(rows.get(index).time())
        : "no more rows";
  }
}
