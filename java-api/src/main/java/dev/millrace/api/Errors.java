package dev.millrace.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The latest rows of a project's error stream, without those that have been resubmitted.
 *
 * @param counts of all that were asked for, listed or not, by reason
 */
public record Errors(Map<String, Long> counts, List<Entry> errors) {
  /** A row of the error stream. Its time is in ISO 8601. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Entry(
      String time,
      String source,
      String position,
      String reason,
      String detail,
      byte @Nullable [] payload) {}

  /**
   * What became of the rejected records that were to be resubmitted.
   *
   * @param unreadable left, since their stream still cannot read them
   * @param gone left, since retention has removed them
   * @param firstProblem what is wrong with one of the unreadable
   */
  public record Resubmitted(
      long resubmitted, long unreadable, long gone, @Nullable String firstProblem) {}
}
