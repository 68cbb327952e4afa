package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.model.access.Authenticator;
import dev.millrace.model.access.User;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.settings.Security;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A node's users and rules: turns the credentials of a request into what its caller may do. */
public final class Access {
  private final List<Supplier<? extends Authenticator>> sources = new ArrayList<>();
  private final @Nullable Supplier<Rules> rules;

  /** Throws a Problem if a file or the plug-in is wrong. */
  public Access(Security settings) {
    if (settings.users() != null) {
      sources.add(new WatchedFile<>(settings.users(), Accounts::new));
    }
    if (settings.plugIn() != null) {
      Authenticator plugIn = new PlugInAuthenticator(settings.plugIn(), settings.plugInSettings());
      sources.add(() -> plugIn);
    }
    rules = settings.rules() == null ? null : new WatchedFile<>(settings.rules(), Rules::parse);
  }

  public boolean hasRules() {
    return rules != null;
  }

  public boolean authenticates() {
    return !sources.isEmpty();
  }

  /**
   * Throws a Problem if the node asks for credentials and these are missing or wrong.
   *
   * @param authorization the HTTP header of that name
   */
  public Permissions admit(@Nullable String authorization, InetAddress address) {
    Caller caller = new Caller(authenticates() ? authenticate(authorization) : null, address);
    return new Permissions(caller, rules == null ? Rules.ALLOW_ALL : rules.get());
  }

  private User authenticate(@Nullable String authorization) {
    if (authorization == null) {
      throw new Problem(
          Problem.Kind.UNAUTHORIZED,
          "this node needs credentials: a token, or a name and password");
    }
    Function<Authenticator, Optional<User>> question = question(authorization);
    for (Supplier<? extends Authenticator> source : sources) {
      Optional<User> user = question.apply(source.get());
      if (user.isPresent()) {
        return user.get();
      }
    }
    throw new Problem(Problem.Kind.UNAUTHORIZED, "the token, or the name or password, is wrong");
  }

  private static Function<Authenticator, Optional<User>> question(String authorization) {
    String[] words = authorization.strip().split(" +", 2);
    if (words.length == 2 && words[0].equalsIgnoreCase("Bearer")) {
      return source -> source.withToken(words[1]);
    }
    if (words.length == 2 && words[0].equalsIgnoreCase("Basic")) {
      String[] pair = decode(words[1]).split(":", 2);
      // To a directory server, an empty password means an anonymous sign-in, which succeeds.
      if (pair.length == 2 && !pair[1].isEmpty()) {
        return source -> source.withPassword(pair[0], pair[1]);
      }
    }
    throw new Problem(
        Problem.Kind.UNAUTHORIZED,
        "the Authorization header must be Bearer with a token, or Basic with a name and password");
  }

  private static String decode(String base64) {
    try {
      return new String(Base64.getDecoder().decode(base64), UTF_8);
    } catch (IllegalArgumentException malformed) {
      return "";
    }
  }
}
