package dev.millrace.cli.client;

import dev.millrace.api.MillraceClient;
import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.terminal.Terminal;
import java.net.URI;
import java.net.URISyntaxException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that says which node a command talks to. */
public final class ServerOption {
  public static final String VARIABLE = "MILLRACE_SERVER";

  @Option(
      names = "--server",
      paramLabel = "URL",
      description =
          "The node. Default: " + VARIABLE + ", or " + MillraceClient.DEFAULT_SERVER + ".")
  private @Nullable String server;

  MillraceClient client(Terminal terminal) {
    String given = server != null ? server : terminal.variable(VARIABLE);
    if (given == null || given.isEmpty()) {
      given = MillraceClient.DEFAULT_SERVER;
    }
    URI url = parse(given.contains("://") ? given : "http://" + given);
    if (url == null) {
      throw CommandFailure.usage(
          "%s is '%s', but must be a URL such as %s"
              .formatted(
                  server != null ? "--server" : VARIABLE, given, MillraceClient.DEFAULT_SERVER));
    }
    return new MillraceClient(url);
  }

  private static @Nullable URI parse(String text) {
    try {
      URI url = new URI(text);
      boolean usable =
          text.matches("https?://[^?#]+") && url.getHost() != null && url.getPort() <= 65_535;
      return usable ? url : null;
    } catch (URISyntaxException e) {
      return null;
    }
  }
}
