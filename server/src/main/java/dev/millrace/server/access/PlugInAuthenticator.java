package dev.millrace.server.access;

import dev.millrace.model.access.Authenticator;
import dev.millrace.model.access.User;
import dev.millrace.model.plugin.PlugIns;
import dev.millrace.server.problem.Problem;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An authentication plug-in, whose acceptances are remembered briefly and whose faults refuse. */
final class PlugInAuthenticator implements Authenticator {
  private static final Logger LOG = LoggerFactory.getLogger(PlugInAuthenticator.class);
  private static final Duration MEMORY = Duration.ofSeconds(30);
  private static final int MOST_REMEMBERED = 10_000;

  private record Accepted(User user, long at) {}

  private final Authenticator plugIn;
  private final String key = Hashes.random(32);
  private final Map<String, Accepted> accepted = new ConcurrentHashMap<>();

  PlugInAuthenticator(String className, Map<String, String> settings) {
    PlugIns installed = PlugIns.installed();
    try {
      plugIn =
          Class.forName(className, true, installed.loader())
              .asSubclass(Authenticator.class)
              .getConstructor()
              .newInstance();
      plugIn.configure(Map.copyOf(settings));
    } catch (ClassNotFoundException e) {
      throw new Problem(
          Problem.Kind.WRONG,
          "access.plug-in is %s, but no jar in %s has that class"
              .formatted(className, installed.folder()),
          e);
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      throw new Problem(
          Problem.Kind.WRONG,
          "access.plug-in is %s, which cannot be started as an %s: %s"
              .formatted(className, Authenticator.class.getName(), Problem.rootMessage(e)),
          e);
    }
  }

  @Override
  public Optional<User> withPassword(String name, String password) {
    return ask("password:" + name + ":", password, () -> plugIn.withPassword(name, password));
  }

  @Override
  public Optional<User> withToken(String token) {
    return ask("token:", token, () -> plugIn.withToken(token));
  }

  private Optional<User> ask(String kind, String secret, Supplier<Optional<User>> question) {
    String id = Hashes.sign(key, kind + secret);
    Accepted before = accepted.get(id);
    if (before != null && System.nanoTime() - before.at() < MEMORY.toNanos()) {
      return Optional.of(before.user());
    }
    if (accepted.size() > MOST_REMEMBERED) {
      accepted.clear();
    }
    try {
      Optional<User> user = question.get();
      user.ifPresent(found -> accepted.put(id, new Accepted(found, System.nanoTime())));
      return user;
    } catch (RuntimeException | LinkageError e) {
      // Neither the cause nor its trace goes further, since either may quote the credentials.
      String why = secret.isEmpty() ? e.toString() : e.toString().replace(secret, "[hidden]");
      LOG.warn("the authentication plug-in failed: {}", why);
      throw new Problem(
          Problem.Kind.UNAVAILABLE, "the authentication plug-in failed; the node's log says why");
    }
  }
}
