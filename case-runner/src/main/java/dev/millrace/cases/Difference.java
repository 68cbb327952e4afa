package dev.millrace.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first expected row and the first actual row that are left over when the others are paired up.
 * At least one of them is there.
 */
record Difference(@Nullable ExpectedRow missing, @Nullable Row unexpected) {
  private static final int NOBODY = -1;

  /** Compares in any order, and gives null if every row has a partner. */
  static @Nullable Difference between(List<ExpectedRow> expected, List<Row> actual) {
    Pairing pairing = new Pairing(expected, actual);
    ExpectedRow missing = null;
    for (int i = 0; i < expected.size(); i++) {
      if (!pairing.pair(i, new boolean[actual.size()]) && missing == null) {
        missing = expected.get(i);
      }
    }
    Row unexpected =
        IntStream.range(0, actual.size())
            .filter(i -> pairing.partners[i] == NOBODY)
            .mapToObj(actual::get)
            .findFirst()
            .orElse(null);
    return missing == null && unexpected == null ? null : new Difference(missing, unexpected);
  }

  static String show(Row row, Schema schema) {
    return new String(new JsonEncoder(schema).encodeValues(row), UTF_8);
  }

  /** The failure, on the line of the missing row if there is one. */
  CaseFailure failure(int otherLine, String heading, Schema schema) {
    return new CaseFailure(
        missing == null ? otherLine : missing.values().line(),
        "%s\n  expected: %s\n  actual:   %s"
            .formatted(
                heading,
                missing == null ? "no such row" : missing.values(),
                unexpected == null ? "no such row" : show(unexpected, schema)));
  }

  /** With tolerances and {@code *}, one line may match several rows, so pairs may have to move. */
  private static final class Pairing {
    private final List<ExpectedRow> expected;
    private final List<Row> actual;

    /** For each actual row, the index of its expected one. */
    private final int[] partners;

    Pairing(List<ExpectedRow> expected, List<Row> actual) {
      this.expected = expected;
      this.actual = actual;
      partners = new int[actual.size()];
      Arrays.fill(partners, NOBODY);
    }

    boolean pair(int index, boolean[] tried) {
      ExpectedRow row = expected.get(index);
      for (int i = 0; i < partners.length; i++) {
        if (partners[i] == NOBODY && row.matches(actual.get(i))) {
          partners[i] = index;
          return true;
        }
      }
      for (int i = 0; i < partners.length; i++) {
        if (!tried[i] && row.matches(actual.get(i))) {
          tried[i] = true;
          if (pair(partners[i], tried)) {
            partners[i] = index;
            return true;
          }
        }
      }
      return false;
    }
  }
}
