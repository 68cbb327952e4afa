package dev.millrace.cli.client;

import dev.millrace.api.Credentials;
import dev.millrace.api.MillraceClient;
import dev.millrace.api.Trust;
import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.terminal.Terminal;
import java.io.Console;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options that say which node a command talks to, and as whom. No secret is an option, since
 * other users of the machine can read a command's arguments.
 */
public final class ServerOption {
  public static final String VARIABLE = "MILLRACE_SERVER";
  private static final String TOKEN = "MILLRACE_TOKEN";
  private static final String USER = "MILLRACE_USER";
  private static final String PASSWORD = "MILLRACE_PASSWORD";
  private static final String AUTHORITY = "MILLRACE_CA_CERT";

  @Option(
      names = "--server",
      paramLabel = "URL",
      description =
          "The node. Default: " + VARIABLE + ", or " + MillraceClient.DEFAULT_SERVER + ".")
  private @Nullable String server;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Sign in with " + PASSWORD + ", or a prompt. Default: " + TOKEN + " if set.")
  private @Nullable String user;

  @Option(
      names = "--ca-cert",
      paramLabel = "FILE",
      description = "The PEM certificate to trust for https. Default: " + AUTHORITY + ".")
  private @Nullable String authority;

  public MillraceClient client(Terminal terminal) {
    String given =
        Objects.requireNonNullElse(
            given(server, VARIABLE, terminal), MillraceClient.DEFAULT_SERVER);
    String source = server != null ? "--server" : VARIABLE;
    if (given.contains("@")) {
      throw CommandFailure.usage(
          "%s must not hold credentials; use --user or %s".formatted(source, TOKEN));
    }
    URI url = parse(given.contains("://") ? given : "http://" + given);
    if (url == null) {
      throw CommandFailure.usage(
          "%s is '%s', but must be a URL such as %s"
              .formatted(source, given, MillraceClient.DEFAULT_SERVER));
    }
    return new MillraceClient(url, credentials(terminal), trust(terminal));
  }

  /** The environment in which commands need none of these options, and ask for no password. */
  public Map<String, String> asEnvironment(Terminal terminal) {
    Map<String, String> environment = new HashMap<>(terminal.environment());
    if (server != null) {
      environment.put(VARIABLE, server);
    }
    if (authority != null) {
      environment.put(AUTHORITY, authority);
    }
    String name = given(user, USER, terminal);
    if (name != null && (user != null || given(null, TOKEN, terminal) == null)) {
      String password = given(null, PASSWORD, terminal);
      environment.remove(TOKEN);
      environment.put(USER, name);
      environment.put(PASSWORD, password != null ? password : ask(name, terminal));
    }
    return environment;
  }

  private Credentials credentials(Terminal terminal) {
    String token = given(null, TOKEN, terminal);
    if (token != null && user == null) {
      try {
        return Credentials.token(token.strip());
      } catch (IllegalArgumentException e) {
        throw CommandFailure.usage(TOKEN + " is malformed: " + e.getMessage());
      }
    }
    String name = given(user, USER, terminal);
    if (name == null) {
      return Credentials.NONE;
    }
    String password = given(null, PASSWORD, terminal);
    return Credentials.password(name, password != null ? password : ask(name, terminal));
  }

  private static String ask(String name, Terminal terminal) {
    Console console = terminal.console();
    char[] typed = console == null ? null : console.readPassword("Password for %s: ", name);
    if (typed == null) {
      throw CommandFailure.usage("there is no terminal to ask for a password; set " + PASSWORD);
    }
    return new String(typed);
  }

  private @Nullable SSLContext trust(Terminal terminal) {
    String file = given(authority, AUTHORITY, terminal);
    try {
      return file == null ? null : Trust.only(Path.of(file));
    } catch (IOException e) {
      String why = e instanceof NoSuchFileException ? "no such file" : e.getMessage();
      throw CommandFailure.usage("cannot trust " + file + ": " + why);
    }
  }

  private static @Nullable String given(@Nullable String option, String variable, Terminal in) {
    String value = option != null ? option : in.variable(variable);
    return value == null || value.isEmpty() ? null : value;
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
