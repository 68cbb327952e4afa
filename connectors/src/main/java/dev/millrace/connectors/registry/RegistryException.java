package dev.millrace.connectors.registry;

/**
 * The registry is missing, down or unwilling. That is no fault of a record, so whoever reads one
 * must try it again later. It has no cause, since its message is the one to show.
 */
public final class RegistryException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public RegistryException(String message) {
    super(message);
  }
}
