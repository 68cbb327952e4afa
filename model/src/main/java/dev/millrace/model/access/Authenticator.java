package dev.millrace.model.access;

import java.util.Map;
import java.util.Optional;

/**
 * Says who presents some credentials. The setting {@code access.plug-in} names a public class with
 * a constructor of no arguments. One instance serves all threads. If a method throws, the request
 * is refused with 503.
 */
public interface Authenticator {
  /** Called once, with the settings under {@code access.plug-in.}, less that prefix. */
  default void configure(Map<String, String> settings) {}

  /** The user, or empty if the name or the password is wrong. */
  default Optional<User> withPassword(String name, String password) {
    return Optional.empty();
  }

  /** The user, or empty if the bearer token is not valid. */
  default Optional<User> withToken(String token) {
    return Optional.empty();
  }
}
