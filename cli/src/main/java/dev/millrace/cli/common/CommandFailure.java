package dev.millrace.cli.common;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.zip.ZipException;

/** A command cannot go on. The message names the cause and the fix. */
public final class CommandFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int exitCode;

  public CommandFailure(int exitCode, String message) {
    super(message);
    this.exitCode = exitCode;
  }

  public static CommandFailure wrong(String message) {
    return new CommandFailure(Exit.WRONG, message);
  }

  public static CommandFailure usage(String message) {
    return new CommandFailure(Exit.USAGE, message);
  }

  public static CommandFailure cannotRead(String file, IOException cause) {
    String why;
    if (cause instanceof NoSuchFileException) {
      why = "no such file";
    } else if (cause instanceof AccessDeniedException) {
      why = "permission denied";
    } else if (cause instanceof CharacterCodingException) {
      why = "it is not UTF-8; save it as UTF-8";
    } else if (cause instanceof ZipException || cause instanceof EOFException) {
      why = "its gzip data is damaged or cut short";
    } else {
      why = String.valueOf(cause.getMessage());
    }
    CommandFailure failure = wrong("cannot read " + file + ": " + why);
    failure.initCause(cause);
    return failure;
  }

  public int exitCode() {
    return exitCode;
  }
}
