package dev.millrace.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.server.access.Certificates;
import dev.millrace.server.settings.Security;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a node checks before it listens. */
class ExposureIT {
  @TempDir Path folder;

  /**
   * The port is taken, so a node that passes the check fails at the next step and serves nothing.
   */
  @Test
  void beyondLoopbackANodeNeedsUsersOrInsecure() throws Exception {
    String users = folder.resolve("users").toString();
    Programs.millrace(Map.of(), "", "user", "ada", "--file", users, "--token").succeeded();
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String listen = "--listen=0.0.0.0:" + taken.getLocalPort();
      assertThat(refusal("server", listen))
          .contains("refusing to listen", "access.users", "--insecure");
      assertThat(refusal("server", listen, "--insecure")).contains("cannot listen on");
      Path config = Files.writeString(folder.resolve("config"), "access.users=users");
      assertThat(refusal("server", listen, "--config=" + config)).contains("cannot listen on");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rsa:2048", "ec -pkeyopt ec_paramgen_curve:P-256"})
  void keysAreReadInBothOfOpenSslsForms(String kind) throws Exception {
    Programs.need("openssl");
    for (String name : new String[] {"a", "b"}) {
      openSsl(
          "req -x509 -nodes -subj /CN=test -newkey %s -keyout %s.key -out %<s.crt"
              .formatted(kind, name));
    }
    openSsl("pkey -traditional -in a.key -out old.key");
    assertThat(Certificates.context(files("a.crt", "a.key"))).isNotNull();
    assertThat(Certificates.context(files("a.crt", "old.key"))).isNotNull();
    assertThatThrownBy(() -> Certificates.context(files("a.crt", "b.key")))
        .hasMessageContaining("b.key: is not the key of tls.certificate");
    assertThatThrownBy(() -> Certificates.context(files("a.key", "a.crt")))
        .hasMessageContaining("a.key: holds no certificate");
  }

  private String refusal(String... arguments) throws Exception {
    Programs.Result result =
        Programs.run(NodeProcess.millrace(arguments).directory(folder.toFile()));
    assertThat(result.exitCode()).isEqualTo(1);
    return result.err();
  }

  private Security.Tls files(String certificate, String key) {
    return new Security.Tls(folder.resolve(certificate), folder.resolve(key), null);
  }

  private void openSsl(String arguments) throws Exception {
    Programs.run(
            new ProcessBuilder(("openssl " + arguments).split(" ", -1)).directory(folder.toFile()))
        .succeeded();
  }
}
