package dev.millrace.server.http;

import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The socket on which a node serves, with or without TLS. */
public final class Listener {
  private static final Logger LOG = LoggerFactory.getLogger(Listener.class);

  /** Long, since a client that is piped into a pager stops reading. */
  private static final Duration IDLE_CONNECTION = Duration.ofMinutes(30);

  private final ServerSocketChannel socket;
  private final String host;
  private final @Nullable SSLContext tls;
  private final GracefulHandler requests = new GracefulHandler();

  /** The socket is bound already, to the name {@code host}. */
  public Listener(ServerSocketChannel socket, String host, @Nullable SSLContext tls) {
    this.socket = socket;
    this.host = host;
    this.tls = tls;
  }

  String host() {
    return host;
  }

  void configure(JavalinConfig config) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.prefer405over404 = true;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    config.jetty.modifyServer(
        jetty -> {
          jetty.setErrorHandler(ProblemView::sendRefusal);
          jetty.insertHandler(requests);
        });
    config.jetty.addConnector(this::connector);
  }

  /** Answers new requests with 503, and waits for those under way. */
  void drain(Duration patience) {
    try {
      requests.shutdown().get(patience.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException | ExecutionException e) {
      LOG.warn("cutting off {} requests that are under way", requests.getCurrentRequestCount());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private ServerConnector connector(Server jetty, HttpConfiguration http) {
    ServerConnector connector;
    if (tls == null) {
      connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
    } else {
      SslContextFactory.Server secure = new SslContextFactory.Server();
      secure.setSslContext(tls);
      // To check the name is the client's job. A probe or a scraper comes by IP address.
      http.addCustomizer(new SecureRequestCustomizer(false));
      connector = new ServerConnector(jetty, secure, new HttpConnectionFactory(http));
    }
    connector.setIdleTimeout(IDLE_CONNECTION.toMillis());
    try {
      connector.open(socket);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return connector;
  }
}
