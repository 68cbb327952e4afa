package dev.millrace.engine.esl;

import dev.millrace.engine.expression.Budget;
import dev.millrace.engine.expression.Trigger;
import dev.millrace.model.Limits;
import dev.millrace.model.Row;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The outermost call under way, with all the calls that it makes: its trigger and its budget.
 * Compiled bodies serve every operator of a task, so they see this in place of a trigger.
 */
final class Call implements Trigger {
  /** A row counts once more for so many bytes of its strings. */
  private static final int TEXT_BYTES_PER_ROW = 256;

  final Budget budget;
  private final int mostRows;
  private @Nullable Trigger trigger;
  private long rows;

  Call(Budget budget, Limits limits) {
    this.budget = budget;
    mostRows = limits.resultsPerRow();
  }

  void begin(Trigger outer) {
    trigger = outer;
    rows = 0;
  }

  /** Counts a row that the call changes or returns. */
  void write(int weight) {
    rows += weight;
    hold(rows);
  }

  /** To be called with the size of whatever holds rows or groups, as it grows. */
  void hold(long held) {
    if (held > mostRows) {
      throw new Budget.ExhaustedException(
          "changed, returned or held more than " + mostRows + " rows (the limit results-per-row)");
    }
  }

  /** How many rows this one counts as. */
  static int weight(Row row) {
    int text = 0;
    for (int column = 0; column < row.width(); column++) {
      Object value = row.getObject(column);
      text +=
          value instanceof String string
              ? string.length() / TEXT_BYTES_PER_ROW
              : value instanceof byte[] blob ? blob.length / TEXT_BYTES_PER_ROW : 0;
    }
    return 1 + text;
  }

  private Trigger outer() {
    return Objects.requireNonNull(trigger);
  }

  @Override
  public long now() {
    return outer().now();
  }

  @Override
  public long nextRandom() {
    return outer().nextRandom();
  }

  @Override
  public void expressionFailed(String detail) {
    outer().expressionFailed(detail);
  }

  @Override
  public void limitReached(String detail) {
    outer().limitReached(detail);
  }
}
