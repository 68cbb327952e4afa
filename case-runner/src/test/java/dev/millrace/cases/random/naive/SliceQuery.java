package dev.millrace.cases.random.naive;

import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.window.Schedule;
import java.util.ArrayList;
import java.util.List;

/** Gathers the rows of a tumbling slice, and runs over them when it closes. */
final class SliceQuery extends Query {
  private final Schedule.Every bounds;
  private final List<Match> matches = new ArrayList<>();
  private long end = Long.MAX_VALUE;

  SliceQuery(Operator.Slice slice, NaiveRun run) {
    super(
        slice,
        slice.grouping() == null ? List.of() : slice.grouping().keys(),
        slice.grouping(),
        run);
    bounds = slice.bounds();
  }

  @Override
  void answer(int source, Step step, boolean triggers) {
    Held held = step.arrivals().get(0);
    end = bounds.after(held.row.time());
    Match match = match(List.of(held));
    if (match != null) {
      matches.add(match);
    }
  }

  @Override
  long nextInstant(long clock) {
    return Math.min(super.nextInstant(clock), end);
  }

  @Override
  void close(long instant) {
    if (end == instant) {
      Row slice = new Row(2);
      slice.setLong(0, instant - bounds.period());
      slice.setLong(1, instant);
      List<Match> closing = List.copyOf(matches);
      matches.clear();
      end = Long.MAX_VALUE;
      output.accept(resultsOf(closing, slice), List.copyOf(byGroup(closing).keySet()));
    }
  }
}
