package dev.millrace.server.access;

import dev.millrace.model.access.User;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/**
 * Who makes a request, and from where.
 *
 * @param user null if the node asks for no credentials
 */
public record Caller(@Nullable User user, InetAddress address) {
  /** The address's name, provided that the name leads back to it. Otherwise the address as text. */
  String hostName() {
    return address.getCanonicalHostName();
  }

  @Override
  public String toString() {
    return (user == null ? "a caller" : user.name()) + " at " + address.getHostAddress();
  }
}
