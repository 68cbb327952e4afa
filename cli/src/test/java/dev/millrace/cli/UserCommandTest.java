package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserCommandTest {
  @TempDir Path folder;

  @Test
  void changesOneUserAndLeavesTheOtherLines() throws IOException {
    Path file = folder.resolve("users");
    String option = "--file=" + file;
    String token = Invocation.of("user", "ada", option, "--token", "--groups=a, b").out().strip();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    String first = Files.readString(file);
    assertThat(first).matches("ada groups=a,b token=sha256:\\w{64}\n").doesNotContain(token);

    Files.writeString(file, "# ours\n" + first + "adam groups=c\n");
    assertThat(Invocation.of("user", "ada", option, "--revoke-tokens").exitCode()).isZero();
    assertThat(file).hasContent("# ours\nada groups=a,b\nadam groups=c\n");
    assertThat(Invocation.of("user", "ada", option, "--remove").exitCode()).isZero();
    assertThat(Invocation.of("user", "ada", option, "--remove").err()).contains("has no user");
    assertThat(Invocation.piped("short\n", "user", "bob", option, "--password").err())
        .contains("at least 8");
    assertThat(Invocation.of("user", "bob groups=admins", option, "--token").exitCode())
        .isEqualTo(2);
    assertThat(file).hasContent("# ours\nadam groups=c\n");
  }
}
