package dev.millrace.engine.aggregate;

import dev.millrace.engine.expression.Trigger;
import dev.millrace.model.Row;

/** Reports the results of one aggregate that cannot be computed, which stay NULL. */
record Failures(String aggregate, Trigger trigger) {
  void report(String why) {
    trigger.expressionFailed(aggregate + ": " + why);
  }

  /** Sets a FLOAT result, unless it has overflowed. */
  void setIfFinite(double value, Row results, int column) {
    if (Double.isFinite(value)) {
      results.setDouble(column, value + 0.0);
    } else {
      report("the result is infinite");
    }
  }
}
