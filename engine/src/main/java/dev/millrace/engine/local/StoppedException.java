package dev.millrace.engine.local;

/**
 * A run has come to an unreadable record of a stream with ON ERROR STOP. The message is for the
 * user.
 */
public final class StoppedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  StoppedException(String message) {
    super(message);
  }
}
