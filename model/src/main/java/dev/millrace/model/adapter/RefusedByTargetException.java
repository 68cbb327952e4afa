package dev.millrace.model.adapter;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A failure that lasts until someone mends its cause, as opposed to an outage. */
public final class RefusedByTargetException extends IOException {
  private static final long serialVersionUID = 1;

  public RefusedByTargetException(String message) {
    super(message);
  }

  public RefusedByTargetException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
