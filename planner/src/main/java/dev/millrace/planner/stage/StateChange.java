package dev.millrace.planner.stage;

/**
 * What a redeploy does to one statement, window or input.
 *
 * @param subject such as {@code window Latest} or {@code statement into Totals}
 * @param detail why, or empty
 */
public record StateChange(Kind kind, String subject, String detail) {
  /** In the order in which they are listed. */
  public enum Kind {
    /** It goes on with all that it holds. */
    KEPT,
    NEW,
    /** It is gone, and held nothing that is not kept elsewhere. */
    REMOVED,
    /** Its state is discarded. */
    LOST
  }

  /** The subject, with the detail in brackets. */
  public String text() {
    return detail.isEmpty() ? subject : subject + " (" + detail + ")";
  }
}
