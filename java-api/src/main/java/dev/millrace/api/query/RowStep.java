package dev.millrace.api.query;

import java.util.function.BiFunction;

/** A step that takes one row at a time, and leaves its timestamp alone. */
record RowStep(Step input, String alias, BiFunction<Select, Script, Select> change)
    implements Step {
  @Override
  public boolean isMatch() {
    return input.isMatch();
  }

  @Override
  public boolean isFoundIn(TimeWindow window) {
    return input.isFoundIn(window);
  }

  @Override
  public Step spreadOver(TimeWindow window) {
    return isFoundIn(window)
        ? new RowStep(input.spreadOver(window), alias, change)
        : new Spread(this, window);
  }

  @Override
  public Select render(Script script, boolean timed) {
    return change.apply(input.render(script, timed), script);
  }
}
