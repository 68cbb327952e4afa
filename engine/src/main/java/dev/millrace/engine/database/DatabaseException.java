package dev.millrace.engine.database;

/**
 * A database gave no answer. The task that asked is half changed, so it must be thrown away and
 * rebuilt from its last commit. It has no cause, so that hosts show its own message.
 */
public final class DatabaseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public DatabaseException(String message) {
    super(message);
  }
}
