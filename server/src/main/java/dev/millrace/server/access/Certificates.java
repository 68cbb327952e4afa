package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.server.problem.Problem;
import dev.millrace.server.settings.Security;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Reads a node's PEM files. */
public final class Certificates {
  private static final Pattern KEY =
      Pattern.compile("-----BEGIN (RSA |EC )?PRIVATE KEY-----([A-Za-z0-9+/=\\s]+)-----END");
  private static final Pattern CERTIFICATE =
      Pattern.compile("-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\\s]+-----END CERTIFICATE-----");
  private static final char[] NO_PASSWORD = {};
  private static final int SEQUENCE = 0x30;
  private static final int OCTETS = 0x04;

  private Certificates() {}

  /**
   * A context that presents the node's certificate, and trusts the authority, or else the node's
   * own chain. Throws a Problem that names the file which is wrong.
   */
  public static SSLContext context(Security.Tls files) {
    Certificate[] chain = certificates(files.certificate());
    PrivateKey key = key(files.key(), chain[0].getPublicKey());
    try {
      KeyStore own = emptyStore();
      own.setKeyEntry("node", key, NO_PASSWORD, chain);
      var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(own, NO_PASSWORD);
      KeyStore trusted = emptyStore();
      for (Certificate each :
          certificates(Objects.requireNonNullElse(files.authority(), files.certificate()))) {
        trusted.setCertificateEntry("trusted-" + trusted.size(), each);
      }
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw wrong(files.certificate(), "cannot be used for TLS: " + Problem.rootMessage(e));
    }
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    return store;
  }

  private static Certificate[] certificates(Path file) {
    StringBuilder blocks = new StringBuilder();
    CERTIFICATE
        .matcher(WatchedFile.read(file))
        .results()
        .forEach(block -> blocks.append(block.group()).append('\n'));
    if (blocks.isEmpty()) {
      throw wrong(file, "holds no certificate in PEM (-----BEGIN CERTIFICATE-----)");
    }
    try {
      return CertificateFactory.getInstance("X.509")
          .generateCertificates(new ByteArrayInputStream(blocks.toString().getBytes(UTF_8)))
          .toArray(Certificate[]::new);
    } catch (CertificateException e) {
      throw wrong(file, "holds a malformed certificate: " + Problem.rootMessage(e));
    }
  }

  private static PrivateKey key(Path file, PublicKey certified) {
    Matcher block = KEY.matcher(WatchedFile.read(file));
    if (!block.find()) {
      throw wrong(file, "holds no unencrypted private key in PEM (-----BEGIN PRIVATE KEY-----)");
    }
    try {
      byte[] bytes = Base64.getMimeDecoder().decode(block.group(2));
      var encoded =
          new PKCS8EncodedKeySpec(block.group(1) == null ? bytes : pkcs8(bytes, certified));
      PrivateKey key = KeyFactory.getInstance(certified.getAlgorithm()).generatePrivate(encoded);
      if (arePair(key, certified)) {
        return key;
      }
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw wrong(file, "is malformed, or is not the key of tls.certificate");
    }
    throw wrong(file, "is not the key of tls.certificate");
  }

  private static boolean arePair(PrivateKey key, PublicKey certified)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            switch (key.getAlgorithm()) {
              case "RSA" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> key.getAlgorithm();
            });
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certified);
    return signature.verify(signed);
  }

  /**
   * Java reads only PKCS #8, which is a version, an algorithm, and the key in OpenSSL's older form.
   * The public key's encoding begins with the same algorithm.
   */
  private static byte[] pkcs8(byte[] traditional, PublicKey certified) {
    byte[] info = certified.getEncoded();
    int start = info[1] < 0 ? 2 + (info[1] & 0x7f) : 2;
    ByteArrayOutputStream fields = new ByteArrayOutputStream();
    fields.writeBytes(new byte[] {2, 1, 0});
    fields.writeBytes(Arrays.copyOfRange(info, start, start + 2 + info[start + 1]));
    fields.writeBytes(tagged(OCTETS, traditional));
    return tagged(SEQUENCE, fields.toByteArray());
  }

  private static byte[] tagged(int tag, byte[] value) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (value.length > 0xff) {
      out.write(0x82);
      out.write(value.length >> 8);
    } else if (value.length > 0x7f) {
      out.write(0x81);
    }
    out.write(value.length);
    out.writeBytes(value);
    return out.toByteArray();
  }

  private static Problem wrong(Path file, String what) {
    return new Problem(Problem.Kind.WRONG, file + ": " + what);
  }
}
