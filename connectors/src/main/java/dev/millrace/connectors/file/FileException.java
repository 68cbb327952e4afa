package dev.millrace.connectors.file;

import java.io.IOException;

/** A file cannot be read on without a guess. The message names the option that settles it. */
public final class FileException extends IOException {
  private static final long serialVersionUID = 1;

  public FileException(String problem) {
    super(problem);
  }

  public FileException(long line, String problem) {
    super("line " + line + ": " + problem);
  }
}
