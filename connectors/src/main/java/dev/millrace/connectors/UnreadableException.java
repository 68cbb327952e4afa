package dev.millrace.connectors;

/** A record cannot be read as a row of its stream. The message is the reason, for the user. */
public final class UnreadableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UnreadableException(String reason) {
    // A topic may hold millions of bad records, and nobody reads their stack traces.
    super(reason, null, false, false);
  }
}
