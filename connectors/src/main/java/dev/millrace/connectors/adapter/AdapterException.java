package dev.millrace.connectors.adapter;

import org.jspecify.annotations.Nullable;

/** An adapter may not or cannot run. The message names it, the cause and the fix. */
public final class AdapterException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public AdapterException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
