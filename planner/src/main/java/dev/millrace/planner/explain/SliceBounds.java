package dev.millrace.planner.explain;

import dev.millrace.model.Schema;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Slicing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What a slice stores, in words. */
record SliceBounds(Operator.Slice slice, Function<String, Schema> schemas)
    implements Slicing.Visitor<List<String>> {
  String kind() {
    if (slice.role() == Operator.Slice.Role.PARTIAL) {
      return "partial slice";
    }
    if (slice.slicing() instanceof Slicing.ByTime byTime) {
      return (byTime.tumbles() ? "" : "sliding ")
          + (slice.sources().size() > 1 ? "slice join" : "slice");
    }
    return slice.slicing() instanceof Slicing.BySession ? "session" : "row slice";
  }

  @Override
  public List<String> byTime(Slicing.ByTime slices) {
    if (slice.role() == Operator.Slice.Role.PARTIAL) {
      return List.of(
          aggregates()
              + ", sent in place of their rows every "
              + ExpressionText.interval(slices.slide())
              + (eachGroup().isEmpty() ? "" : ", while the keys are few"));
    }
    String size = ExpressionText.interval(slices.size());
    String lasts =
        slices.tumbles()
            ? ", until the slice of " + size + " closes"
            : ", until the last slice of %s that holds them closes (one every %s)"
                .formatted(size, ExpressionText.interval(slices.slide()));
    Grouping grouping = slice.grouping();
    if (grouping == null) {
      return rows(lasts);
    }
    if (slices.tumbles()) {
      return List.of(aggregates() + lasts);
    }
    return grouping.mergesPanes()
        ? List.of("the aggregates of each pane" + eachGroup() + lasts)
        : List.of(aggregates() + ", while it has rows", "the arguments of each row" + lasts);
  }

  @Override
  public List<String> bySession(Slicing.BySession sessions) {
    String held = slice.storesRowsOfGroups() ? "the rows" + eachGroup() : aggregates();
    return List.of(held + ", until none has come for " + ExpressionText.interval(sessions.gap()));
  }

  @Override
  public List<String> byRows(Slicing.ByRows slices) {
    String rows = "at most " + WindowBounds.rows(slices.size());
    String lasts = ", with no time limit";
    if (slice.storesRowsOfGroups()) {
      return List.of(rows + eachGroup() + lasts);
    }
    return slices.slide() < slices.size()
        ? List.of(aggregates() + ", and the arguments of " + rows + lasts)
        : List.of(aggregates() + ", until it has " + WindowBounds.rows(slices.size()));
  }

  private List<String> rows(String lasts) {
    Selection.Limit limit = slice.results().selection().limit();
    if (limit != null && slice.keepsOnlyBestRows()) {
      return List.of(
          "the best "
              + WindowBounds.rows(limit.reach())
              + WindowBounds.each(limit.per(), schema())
              + lasts);
    }
    List<String> lines = new ArrayList<>();
    for (Source source : slice.sources()) {
      lines.add(
          (slice.links().isEmpty() ? "" : "of " + source.alias() + ", ") + "the rows" + lasts);
    }
    return lines;
  }

  private String aggregates() {
    return "the aggregates" + eachGroup();
  }

  private String eachGroup() {
    Grouping grouping = slice.grouping();
    return grouping == null ? "" : WindowBounds.each(grouping.keys(), schema());
  }

  private Schema schema() {
    return schemas.apply(slice.sources().get(0).channel());
  }
}
