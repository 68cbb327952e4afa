package dev.millrace.model;

/**
 * What one input row or one query may cost while a project runs. A message that refuses something
 * names the limit by its setting.
 *
 * @param resultsPerRow results of one statement for one input row ({@code results-per-row})
 * @param ticksPerJump repeating ticks of one statement in one jump of the clock, of which the last
 *     ones fire ({@code ticks-per-jump})
 * @param functionSteps steps of one call of a user-defined function ({@code function-steps})
 * @param functionDepth nested calls of user-defined functions ({@code function-depth})
 * @param snapshotRows rows that a snapshot query holds or answers ({@code snapshot-rows})
 * @param snapshotMillis the time that a snapshot query may take ({@code snapshot-millis})
 * @param recordBytes a record, or a line of a file ({@code record-bytes})
 */
public record Limits(
    int resultsPerRow,
    int ticksPerJump,
    long functionSteps,
    int functionDepth,
    int snapshotRows,
    long snapshotMillis,
    int recordBytes) {
  public static final Limits DEFAULT =
      new Limits(1_000_000, 100_000, 10_000_000, 200, 1_000_000, 30_000, 16 << 20);
}
