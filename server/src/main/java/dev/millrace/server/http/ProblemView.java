package dev.millrace.server.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.millrace.engine.snapshot.SnapshotException;
import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.diagnostic.RefusedException;
import dev.millrace.runtime.TopicException;
import dev.millrace.server.kafka.KafkaClients;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.problem.Problem.Kind;
import dev.millrace.server.settings.Secrets;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import java.io.IOException;
import java.util.List;
import org.apache.kafka.common.KafkaException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A failure as {@code application/problem+json} (RFC 9457). */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record ProblemView(String title, int status, String detail, List<Diagnostic> diagnostics) {
  private static final String TYPE = "application/problem+json";
  private static final Logger LOG = LoggerFactory.getLogger(ProblemView.class);

  static ProblemView of(Throwable failure, Context context, KafkaClients kafka) {
    String request = context.req().getMethod() + " " + context.path();
    if (failure instanceof Problem problem) {
      return of(problem.kind(), problem.getMessage());
    } else if (failure instanceof RefusedException refused) {
      return new ProblemView(
          Kind.WRONG.title(),
          Kind.WRONG.status(),
          String.valueOf(refused.getMessage()),
          refused.diagnostics());
    } else if (failure instanceof TopicException) {
      return of(Kind.WRONG, failure.getMessage());
    } else if (failure instanceof SnapshotException snapshot) {
      return of(snapshot.retryable() ? Kind.UNAVAILABLE : Kind.WRONG, failure.getMessage());
    } else if (failure instanceof KafkaException cause) {
      LOG.info("Kafka failed during {}", request, failure);
      return of(kafka.explain(cause), context, kafka);
    } else if (failure instanceof HttpResponseException unrouted) {
      boolean method = unrouted.getStatus() == Kind.WRONG_METHOD.status();
      return of(
          method ? Kind.WRONG_METHOD : Kind.MISSING,
          "there is no route " + request + "; the API begins at /api/v1/projects");
    } else if (failure instanceof IOException) {
      return of(Kind.WRONG, "the request broke off: " + Problem.rootMessage(failure));
    }
    LOG.warn("{} failed: {}", request, failure.toString(), failure);
    return of(Kind.FAILED, "the node failed with " + failure + "; its log has the details");
  }

  private static ProblemView of(Kind kind, @Nullable String detail) {
    return new ProblemView(
        kind.title(), kind.status(), Secrets.hide(String.valueOf(detail)), List.of());
  }

  /** Answers a request that Jetty refuses before any route sees it. */
  static boolean sendRefusal(Request request, Response response, Callback done) {
    String title = HttpStatus.getMessage(response.getStatus());
    String detail =
        response.getStatus() == Kind.UNAVAILABLE.status()
            ? "the node is stopping"
            : "the request is malformed: " + request.getAttribute(ErrorHandler.ERROR_MESSAGE);
    response.getHeaders().put(HttpHeader.CONTENT_TYPE, TYPE);
    String json = Messages.json(new ProblemView(title, response.getStatus(), detail, List.of()));
    Content.Sink.write(response, true, json + "\n", done);
    return true;
  }

  void send(Context context) {
    context.status(status).contentType(TYPE).result(Messages.json(this) + "\n");
  }
}
