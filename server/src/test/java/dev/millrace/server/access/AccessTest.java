package dev.millrace.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.model.access.Authenticator;
import dev.millrace.model.access.User;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who a caller is found to be: by the users file, and by a plug-in. */
class AccessTest {
  private static final InetAddress HERE = InetAddress.getLoopbackAddress();

  @TempDir Path folder;

  /** Knows one user, whose password is a setting. */
  public static final class OneUser implements Authenticator {
    private String password;

    @Override
    public void configure(Map<String, String> settings) {
      password = settings.get("password");
    }

    @Override
    public Optional<User> withPassword(String name, String given) {
      return Optional.of(new User(name, Set.of("guests"))).filter(user -> given.equals(password));
    }

    @Override
    public Optional<User> withToken(String token) {
      throw new IllegalStateException("cannot check " + token);
    }
  }

  @Test
  void passwordsAreSaltedAndOnlyTheRightOneSignsIn() throws IOException {
    Path users = Files.writeString(folder.resolve("users"), "# the team\n");
    Account ada = new Account("ada", List.of("a", "b"), null, List.of());
    new UsersFile(users).put(ada.withPassword("pass:wörd").withToken("t-1"));
    assertThat(Files.readString(users))
        .startsWith("# the team\nada groups=a,b password=pbkdf2-sha256:600000:")
        .doesNotContain("wörd", "t-1", ada.withPassword("pass:wörd").password());

    Access access = access("access.users=users");
    User expected = new User("ada", Set.of("a", "b"));
    assertThat(access.admit(basic("ada:pass:wörd"), HERE).caller().user()).isEqualTo(expected);
    assertThat(access.admit("bearer t-1", HERE).caller().user()).isEqualTo(expected);
    for (String wrong :
        new String[] {
          null,
          "",
          "Bearer",
          "Bearer t-2",
          "Basic !",
          basic("ada:"),
          basic("ada:pass"),
          basic("eve:pass:wörd")
        }) {
      assertThatThrownBy(() -> access.admit(wrong, HERE))
          .isInstanceOfSatisfying(
              Problem.class, e -> assertThat(e.kind()).isEqualTo(Problem.Kind.UNAUTHORIZED));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"ada password=hunter22", "ada hunter22", "ada:hunter22", "ada token=hunter22"})
  void aWrongLineIsRefusedByItsNumberAndNeverQuoted(String line) throws IOException {
    Files.writeString(folder.resolve("users"), "\uFEFFbob\r\n" + line);
    assertThatThrownBy(() -> access("access.users=users"))
        .hasMessageContaining("users: line 2: ")
        .hasMessageNotContaining("hunter22");
  }

  @Test
  void aChangedFileIsReadAgainAndAWrongOneChangesNothing() throws Exception {
    Path file = Files.writeString(folder.resolve("rules"), "allow status on a to anyone");
    WatchedFile<Rules> rules = new WatchedFile<>(file, Rules::parse);
    Files.writeString(file, "allow everything");
    Thread.sleep(1_100);
    assertThat(rules.get().all()).hasSize(1);
    Files.writeString(file, "# nothing is allowed");
    Thread.sleep(1_100);
    assertThat(rules.get().all()).isEmpty();
  }

  @Test
  void aPlugInNamesUsersAndItsFailureRefuses() throws IOException {
    Access access =
        access("access.plug-in=" + OneUser.class.getName() + "\naccess.plug-in.password=open-up");
    assertThat(access.admit(basic("zoe:open-up"), HERE).caller().user())
        .isEqualTo(new User("zoe", Set.of("guests")));
    assertThatThrownBy(() -> access.admit(basic("zoe:shut"), HERE)).hasMessageContaining("wrong");
    assertThatThrownBy(() -> access.admit("Bearer my-token", HERE))
        .hasMessageContaining("plug-in failed")
        .hasMessageNotContaining("my-token");
    assertThatThrownBy(() -> access("access.plug-in=no.Such")).hasMessageContaining("no jar");
    assertThatThrownBy(() -> access("access.plug-in=java.lang.String"))
        .hasMessageContaining("cannot be started");
  }

  private Access access(String settings) throws IOException {
    return new Access(
        Settings.read(Files.writeString(folder.resolve("node"), settings)).security());
  }

  private static String basic(String pair) {
    return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
  }
}
