package dev.millrace.engine.snapshot;

/** A snapshot query could not give a whole answer. The message is for the user. */
public final class SnapshotException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean retryable;

  public SnapshotException(String message, boolean retryable) {
    super(message);
    this.retryable = retryable;
  }

  /** Whether the same query may work shortly, as after a restore. */
  public boolean retryable() {
    return retryable;
  }
}
