package dev.millrace.api;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.model.diagnostic.Diagnostic;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Makes HTTP requests and turns every failure into a {@link RequestException}. It uses {@link
 * HttpURLConnection}, which starts in a fraction of the time that the newer client takes.
 */
final class Transport {
  static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private static final int CONNECT_MILLIS = 4_000;

  private final String server;
  private final Credentials credentials;
  private final @Nullable SSLSocketFactory sockets;

  Transport(URI server, Credentials credentials, @Nullable SSLContext tls) {
    if (server.getRawUserInfo() != null) {
      throw new IllegalArgumentException("the URL of a node must not hold credentials");
    }
    this.credentials = credentials;
    sockets = tls == null ? null : tls.getSocketFactory();
    this.server = server.toString().replaceAll("/+$", "");
  }

  /** One request under {@code /api/v1}. {@code patience} is how long the node may be silent. */
  final class Request {
    private final String method;
    private final String path;
    private final Duration patience;
    private String contentType = "";
    private byte @Nullable [] body;

    private Request(String method, String path, Duration patience) {
      this.method = method;
      this.path = path;
      this.patience = patience;
    }

    Request body(String type, byte[] bytes) {
      contentType = type;
      body = bytes;
      return this;
    }

    Request json(Object value) {
      try {
        return body("application/json", JSON.writeValueAsBytes(value));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    <T> T answer(Class<T> type) {
      try (InputStream in = open("application/json")) {
        return JSON.readValue(in, type);
      } catch (IOException e) {
        throw failure(e);
      }
    }

    InputStream open(String accepted) throws IOException {
      var connection =
          (HttpURLConnection) URI.create(server + "/api/v1" + path).toURL().openConnection();
      if (sockets != null && connection instanceof HttpsURLConnection secure) {
        secure.setSSLSocketFactory(sockets);
      }
      if (credentials.header() != null) {
        connection.setRequestProperty("Authorization", credentials.header());
      }
      connection.setRequestMethod(method);
      connection.setRequestProperty("Accept", accepted);
      connection.setInstanceFollowRedirects(false);
      connection.setConnectTimeout(CONNECT_MILLIS);
      connection.setReadTimeout((int) patience.toMillis());
      if (body != null) {
        connection.setRequestProperty("Content-Type", contentType);
        connection.setDoOutput(true);
        // Streaming also stops the JDK from silently sending a POST, and so its rows, twice.
        connection.setFixedLengthStreamingMode(body.length);
        try (OutputStream out = connection.getOutputStream()) {
          out.write(body);
        }
      }
      int status = connection.getResponseCode();
      if (status == HttpURLConnection.HTTP_UNAUTHORIZED && connection.getErrorStream() == null) {
        // After a streamed request, the JDK discards the body of this answer.
        String detail = "this node needs credentials, and these are missing or wrong";
        throw new RequestException(status, detail, List.of());
      }
      String type = Objects.requireNonNullElse(connection.getContentType(), "");
      if (status == HttpURLConnection.HTTP_OK && type.startsWith(accepted)) {
        return connection.getInputStream();
      }
      if (status < HttpURLConnection.HTTP_BAD_REQUEST || !type.contains("problem+json")) {
        throw noAnswer("%s answered HTTP %d, but not as a Millrace node".formatted(server, status));
      }
      try (InputStream in = connection.getErrorStream()) {
        ProblemDocument problem = JSON.readValue(in, ProblemDocument.class);
        throw new RequestException(
            status, problem.detail(), Objects.requireNonNullElse(problem.diagnostics(), List.of()));
      }
    }
  }

  record ProblemDocument(String detail, @Nullable List<Diagnostic> diagnostics) {}

  Request request(String method, String path, Duration patience) {
    return new Request(method, path, patience);
  }

  RequestException failure(IOException cause) {
    String message;
    if (cause instanceof ConnectException) {
      message = "cannot reach a node at " + server + " (connection refused)";
    } else if (cause instanceof UnknownHostException) {
      message = "cannot reach a node at " + server + " (unknown host)";
    } else if (cause instanceof SocketTimeoutException) {
      message = "cannot reach a node at " + server + " (no answer in time)";
    } else if (cause instanceof SSLException) {
      boolean untrusted =
          cause.getCause() instanceof CertificateException
              && String.valueOf(cause.getMessage()).contains("PKIX");
      message =
          "no secure connection to %s (%s)"
              .formatted(server, untrusted ? "its certificate is not trusted" : cause.getMessage());
    } else if (cause instanceof JacksonException) {
      message = "the answer from " + server + " is cut short, or is not a Millrace node's";
    } else {
      message =
          "lost the connection to "
              + server
              + " ("
              + cause.getMessage()
              + (server.startsWith("http:")
                  ? "); check that a node runs there, and whether it uses https"
                  : "); check that a node runs there");
    }
    RequestException failure = noAnswer(message);
    failure.initCause(cause);
    return failure;
  }

  private static RequestException noAnswer(String message) {
    return new RequestException(RequestException.NO_ANSWER, message, List.of());
  }
}
