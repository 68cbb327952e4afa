package dev.millrace.api;

import dev.millrace.model.diagnostic.Diagnostic;
import java.util.List;

/** A request was refused, or got no answer. The message is for the user. */
public final class RequestException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The status of a request that got no answer, or an answer from something that is no node. */
  public static final int NO_ANSWER = 0;

  private final int status;
  private final transient List<Diagnostic> diagnostics;

  RequestException(int status, String message, List<Diagnostic> diagnostics) {
    super(message);
    this.status = status;
    this.diagnostics = List.copyOf(diagnostics);
  }

  /** The HTTP status, or {@link #NO_ANSWER}. */
  public int status() {
    return status;
  }

  /** Whether the node or its Kafka is out of reach, rather than the request wrong. */
  public boolean unreachable() {
    return status == NO_ANSWER || status == 503;
  }

  /** What is wrong with the program or the query, if that is why it was refused. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
