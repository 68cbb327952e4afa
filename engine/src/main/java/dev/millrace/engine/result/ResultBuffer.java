package dev.millrace.engine.result;

import dev.millrace.engine.expression.Trigger;
import dev.millrace.engine.operator.OperatorContext;
import java.util.ArrayList;
import java.util.List;

/** The results of one delivered row, between computing and publishing them. */
final class ResultBuffer<T> {
  /** A list that has grown past this is not worth keeping for the next row. */
  private static final int REUSED_SIZE = 1024;

  private final Trigger trigger;
  private final int limit;
  private List<T> results = new ArrayList<>();
  private long count;

  ResultBuffer(OperatorContext context) {
    trigger = context.trigger();
    limit = context.limits().resultsPerRow();
  }

  /** Counts a result, and says whether the row is still within its limit. */
  boolean admit() {
    if (count++ == limit) {
      results = new ArrayList<>();
      trigger.limitReached(
          "one row has more than "
              + limit
              + " results, so none of them was published; narrow the query or raise"
              + " results-per-row");
    }
    return count <= limit;
  }

  void add(T result) {
    results.add(result);
  }

  List<T> results() {
    return results;
  }

  void clear() {
    if (count > REUSED_SIZE) {
      results = new ArrayList<>();
    } else {
      results.clear();
    }
    count = 0;
  }
}
