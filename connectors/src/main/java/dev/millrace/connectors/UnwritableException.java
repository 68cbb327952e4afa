package dev.millrace.connectors;

/** A row has a value that its format cannot hold. The message is the reason, for the user. */
public final class UnwritableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UnwritableException(String reason) {
    super(reason, null, false, false);
  }
}
