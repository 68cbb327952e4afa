package dev.millrace.cli.terminal;

import java.io.IOException;
import java.util.Locale;

/** Results cannot be written. */
public final class OutputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  OutputException(IOException cause) {
    super("cannot write the results: " + cause.getMessage(), cause);
  }

  /** Whether the reader has merely had enough, as {@code head} does. */
  public boolean closedPipe() {
    return String.valueOf(getMessage()).toLowerCase(Locale.ROOT).contains("pipe");
  }
}
