package dev.millrace.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** What a client proves itself with. Its text shows no secret. */
public final class Credentials {
  /** For a node that asks for none. */
  public static final Credentials NONE = new Credentials(null);

  private final @Nullable String header;

  private Credentials(@Nullable String header) {
    this.header = header;
  }

  /** Throws IllegalArgumentException if the text cannot be a token. */
  public static Credentials token(String token) {
    if (!token.matches("[!-~]+")) {
      throw new IllegalArgumentException("a token is printable ASCII with no spaces");
    }
    return new Credentials("Bearer " + token);
  }

  public static Credentials password(String user, String password) {
    byte[] pair = (user + ":" + password).getBytes(UTF_8);
    return new Credentials("Basic " + Base64.getEncoder().encodeToString(pair));
  }

  @Nullable String header() {
    return header;
  }
}
