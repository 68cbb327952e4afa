package dev.millrace.model.query;

import org.jspecify.annotations.Nullable;

/** What an operator makes of its matches or groups, and the channel that they go into. */
public record Results(Selection selection, @Nullable OutputClause output, String into) {
  /** Whether the OUTPUT clause repeats a group's result until that group has emptied. */
  public boolean dropsEmptiedGroups() {
    return output != null
        && output.followsGroupBy()
        && output.rule() instanceof OutputClause.Ticks ticks
        && ticks.all();
  }
}
