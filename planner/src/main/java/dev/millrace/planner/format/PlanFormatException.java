package dev.millrace.planner.format;

/** A stored plan cannot be read. The message is for the user. */
public final class PlanFormatException extends RuntimeException {
  private static final long serialVersionUID = 1;

  PlanFormatException(String message) {
    super(message);
  }

  PlanFormatException(String message, Throwable cause) {
    super(message, cause);
  }
}
