package dev.millrace.server.peers;

import dev.millrace.server.access.Hashes;
import dev.millrace.server.problem.Problem;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The proof that a call comes from a node of this cluster, and its answer too. The key never
 * travels. The header holds the body's digest, so a stranger is refused before its body is read.
 */
public record Seal(long millis, String nonce, String bodyDigest, String signature) {
  private static final String SCHEME = "Millrace-Node-1 ";

  /** How long a recorded call could be played again, and so how far two clocks may differ. */
  private static final Duration LIFE = Duration.ofMinutes(5);

  static Seal of(String key, String subject, byte[] body, long millis) {
    Seal unsigned = new Seal(millis, Hashes.random(12), Hashes.digest(body), "");
    return new Seal(millis, unsigned.nonce, unsigned.bodyDigest, unsigned.sign(key, subject));
  }

  /** Reads an Authorization header, or throws a Problem if no node of this cluster wrote it. */
  static Seal check(String key, String subject, @Nullable String header, long nowMillis) {
    if (header != null && header.matches(SCHEME + "\\d{1,15}(\\.[\\w-]+){3}")) {
      String[] parts = header.substring(SCHEME.length()).split("\\.", -1);
      Seal seal = new Seal(Long.parseLong(parts[0]), parts[1], parts[2], parts[3]);
      if (Hashes.same(seal.signature, seal.sign(key, subject))) {
        if (Math.abs(nowMillis - seal.millis) > LIFE.toMillis()) {
          throw new Problem(
              Problem.Kind.UNAUTHORIZED, "the two nodes' clocks differ by over five minutes");
        }
        return seal;
      }
    }
    throw new Problem(Problem.Kind.UNAUTHORIZED, "only the nodes of this cluster may call this");
  }

  String header() {
    return SCHEME + millis + "." + nonce + "." + bodyDigest + "." + signature;
  }

  String signAnswer(String key, String outcome, byte[] body) {
    return Hashes.sign(key, String.join("\n", "answer", signature, outcome, Hashes.digest(body)));
  }

  private String sign(String key, String subject) {
    return Hashes.sign(key, String.join("\n", "call", subject, "" + millis, nonce, bodyDigest));
  }
}
