package dev.millrace.engine.order;

/** An exchange lost, repeated or garbled a frame. Going on would give wrong rows. */
public final class BrokenExchangeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BrokenExchangeException(String message) {
    super(message);
  }
}
