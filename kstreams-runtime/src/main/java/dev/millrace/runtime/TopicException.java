package dev.millrace.runtime;

/** A project's topics are not as it needs them. The message is for the user. */
public final class TopicException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public TopicException(String message) {
    super(message);
  }
}
