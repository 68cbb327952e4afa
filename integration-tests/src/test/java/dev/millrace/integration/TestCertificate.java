package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;

/** A fresh self-signed certificate for 127.0.0.1, as a PKCS #12 store and as two PEM files. */
record TestCertificate(Path store, Path certificate, Path key) {
  static final String PASSWORD = "store-password";

  static TestCertificate create(Path folder)
      throws IOException, InterruptedException, GeneralSecurityException {
    Path store = folder.resolve("node.p12");
    Programs.Result made =
        Programs.run(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-alias",
            "node",
            "-keyalg",
            "EC",
            "-dname",
            "CN=test",
            "-ext",
            "SAN=ip:127.0.0.1",
            "-keystore",
            store.toString(),
            "-storepass",
            PASSWORD);
    assertThat(made.exitCode()).as(made.err()).isZero();
    KeyStore keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
    byte[] key = keys.getKey("node", PASSWORD.toCharArray()).getEncoded();
    return new TestCertificate(
        store,
        pem(folder.resolve("node.crt"), "CERTIFICATE", keys.getCertificate("node").getEncoded()),
        pem(folder.resolve("node.key"), "PRIVATE KEY", key));
  }

  private static Path pem(Path file, String label, byte[] bytes) throws IOException {
    String text = Base64.getMimeEncoder().encodeToString(bytes);
    return Files.writeString(
        file, "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, text, label));
  }
}
