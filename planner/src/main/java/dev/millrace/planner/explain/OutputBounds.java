package dev.millrace.planner.explain;

import dev.millrace.model.query.OutputClause;
import java.util.List;

/** What an OUTPUT clause remembers, in words. */
record OutputBounds(OutputClause clause) implements OutputClause.Visitor<List<String>> {
  @Override
  public List<String> ticks(OutputClause.Ticks ticks) {
    if (!ticks.all()) {
      return perGroup("the latest result", "until the next tick");
    }
    return perGroup(
        "the latest result", clause.followsGroupBy() ? "while it has rows" : "for ever");
  }

  @Override
  public List<String> byTime(OutputClause.ByTime byTime) {
    String lasts = "for " + ExpressionText.interval(byTime.micros());
    return byTime.form() == OutputClause.Form.AFTER
        ? List.of("for OUTPUT, each result, " + lasts)
        : perGroup("a deadline", lasts);
  }

  @Override
  public List<String> byRows(OutputClause.ByRows byRows) {
    boolean delays = byRows.form() == OutputClause.Form.AFTER;
    return perGroup(
        delays ? "the last " + WindowBounds.rows(byRows.count()) : "a count", "for ever");
  }

  @Override
  public List<String> onArrival() {
    return List.of();
  }

  @Override
  public List<String> onChange() {
    return perGroup("the previous result", "for ever");
  }

  private List<String> perGroup(String what, String howLong) {
    String whose = clause.per().isEmpty() ? "" : " of each group";
    return List.of("for OUTPUT, " + what + whose + ", " + howLong);
  }
}
