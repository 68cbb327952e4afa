package dev.millrace.cli.common;

/** The exit codes. */
public final class Exit {
  public static final int DONE = 0;

  /** The program, the data or the request is wrong, or a test failed. */
  public static final int WRONG = 1;

  public static final int USAGE = 2;

  /** The server or Kafka cannot be reached. */
  public static final int UNREACHABLE = 3;

  private Exit() {}
}
