package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** The hashes of passwords, tokens and messages. A stored hash begins with its algorithm. */
public final class Hashes {
  static final int ITERATIONS = 600_000;
  static final String PASSWORD_FORM = "pbkdf2-sha256:[1-9]\\d{0,6}:[\\w-]{22}:[\\w-]{43}";
  static final String TOKEN_FORM = "sha256:[0-9a-f]{64}";

  private static final SecureRandom RANDOM = new SecureRandom();

  private Hashes() {}

  /** Random bytes, as text that is safe in a header. */
  public static String random(int bytes) {
    byte[] random = new byte[bytes];
    RANDOM.nextBytes(random);
    return text(random);
  }

  /** In hexadecimal, as {@code sha256sum} and Helm write it. */
  public static String digest(byte[] message) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(message));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  public static String sign(String key, String message) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
      return text(mac.doFinal(message.getBytes(UTF_8)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Compares in a time that does not depend on where they differ. */
  public static boolean same(String one, String other) {
    return MessageDigest.isEqual(one.getBytes(UTF_8), other.getBytes(UTF_8));
  }

  /** A token is 256 random bits, so it needs neither salt nor a slow hash. */
  static String ofToken(String token) {
    return "sha256:" + digest(token.getBytes(UTF_8));
  }

  static String ofPassword(String password) {
    return ofPassword(password, ITERATIONS, random(16));
  }

  static boolean isOfPassword(String hash, String password) {
    String[] parts = hash.split(":", -1);
    return same(hash, ofPassword(password, Integer.parseInt(parts[1]), parts[2]));
  }

  private static String ofPassword(String password, int iterations, String salt) {
    var input =
        new PBEKeySpec(
            password.toCharArray(), Base64.getUrlDecoder().decode(salt), iterations, 256);
    try {
      byte[] hash =
          SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256").generateSecret(input).getEncoded();
      return "pbkdf2-sha256:" + iterations + ":" + salt + ":" + text(hash);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String text(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
