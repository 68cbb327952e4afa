package dev.millrace.api.query;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates over slices.
 *
 * @param having the bounds of {@link Query#times}, which make the results matches; otherwise null
 */
record SliceStep(
    Step input, Window window, List<Item> keys, List<Aggregate> aggregates, @Nullable String having)
    implements Step {
  @Override
  public String alias() {
    return input.alias();
  }

  @Override
  public boolean isMatch() {
    return having != null;
  }

  @Override
  public boolean isFoundIn(TimeWindow other) {
    return isMatch() && other.slidesWith(window);
  }

  @Override
  public Select render(Script script, boolean timed) {
    Step rows = input;
    Window slices = window;
    String start = "WINDOW_START";
    if (window instanceof TimeWindow sliding && input.isFoundIn(sliding)) {
      rows = input.spreadOver(sliding);
      slices = sliding.ends();
      start = "WINDOW_END - " + Ccl.interval(sliding.size);
    }
    List<Object> items = new ArrayList<>(List.of(start + " AS start", "WINDOW_END AS end"));
    items.addAll(keys);
    items.addAll(aggregates);
    Times each = Times.of(rows, null);
    Select select =
        rows.render(script, timed && rows.isMatch())
            .open(rows)
            .times(
                timed ? new Times("MIN(" + each.first() + ")", "MAX(" + each.last() + ")") : null)
            .window(slices)
            .items(items)
            .groupBy(keys);
    return having == null ? select : select.having(having);
  }
}
