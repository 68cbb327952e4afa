package dev.millrace.server.problem;

import org.jspecify.annotations.Nullable;

/** A request or a start-up cannot go on. The message names the cause and the fix. */
public final class Problem extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The kinds, with their HTTP status and title. */
  public enum Kind {
    WRONG(400, "Bad Request"),
    UNAUTHORIZED(401, "Unauthorized"),
    FORBIDDEN(403, "Forbidden"),
    MISSING(404, "Not Found"),
    WRONG_METHOD(405, "Method Not Allowed"),
    CONFLICT(409, "Conflict"),
    TOO_LARGE(413, "Content Too Large"),
    BUSY(429, "Too Many Requests"),
    FAILED(500, "Internal Server Error"),
    UNAVAILABLE(503, "Service Unavailable");

    private final int status;
    private final String title;

    Kind(int status, String title) {
      this.status = status;
      this.title = title;
    }

    public int status() {
      return status;
    }

    public String title() {
      return title;
    }
  }

  private final Kind kind;

  public Problem(Kind kind, String message) {
    this(kind, message, null);
  }

  public Problem(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }

  /** The message of the deepest cause that has one, which is the one that says what happened. */
  public static String rootMessage(Throwable failure) {
    String message = failure.toString();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause.getMessage() != null) {
        message = cause.getMessage();
      }
    }
    return message;
  }
}
