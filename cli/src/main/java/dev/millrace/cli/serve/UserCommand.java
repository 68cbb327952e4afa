package dev.millrace.cli.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cli.common.CommandFailure;
import dev.millrace.cli.common.Exit;
import dev.millrace.cli.terminal.Terminal;
import dev.millrace.server.access.Account;
import dev.millrace.server.access.UsersFile;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code millrace user}. */
@Command(
    name = "user",
    header = "Add, change or remove a user in the file that access.users names.",
    footer = {
      "  millrace user ada --file users --groups admins --password",
      "  export MILLRACE_TOKEN=$(millrace user ci --file users --token)",
      "  millrace user ci --file users --revoke-tokens --token"
    })
public final class UserCommand implements Callable<Integer> {
  private static final int SHORTEST_PASSWORD = 8;

  private final Terminal terminal;

  @Parameters(paramLabel = "NAME", description = "The user's name.")
  private String name = "";

  @Option(
      names = "--file",
      paramLabel = "FILE",
      required = true,
      description = "The users file. It is created if missing.")
  private Path file = Path.of("");

  @Option(names = "--groups", paramLabel = "A,B", description = "Replace the user's groups.")
  private @Nullable String groups;

  @Option(names = "--password", description = "Set the password, from a prompt or from stdin.")
  private boolean password;

  @Option(names = "--token", description = "Add a token, and print it. It is shown only now.")
  private boolean token;

  @Option(names = "--revoke-tokens", description = "Remove the tokens that the user has.")
  private boolean revoke;

  @Option(names = "--remove", description = "Remove the user.")
  private boolean remove;

  public UserCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    if (remove == (groups != null || password || token || revoke)) {
      throw CommandFailure.usage(
          "give --password, --token, --groups or --revoke-tokens, or else --remove alone");
    }
    UsersFile users = new UsersFile(file);
    Account account = users.find(name).orElse(null);
    if (account == null && (remove || revoke)) {
      throw CommandFailure.wrong(file + " has no user '" + name + "'");
    }
    if (remove) {
      users.remove(name);
      terminal.say("Removed " + name + " from " + file + ".");
      return Exit.DONE;
    }
    String newToken = Account.newToken();
    try {
      Account before = account != null ? account : new Account(name, List.of(), null, List.of());
      users.put(changed(before, newToken));
    } catch (IllegalArgumentException e) {
      throw CommandFailure.usage(String.valueOf(e.getMessage()));
    }
    terminal.say(
        (account == null ? "Added " + name + " to " : "Changed " + name + " in ") + file + ".");
    if (token) {
      terminal.print(newToken);
    }
    return Exit.DONE;
  }

  private Account changed(Account before, String newToken) throws IOException {
    Account account = revoke ? before.withoutTokens() : before;
    if (groups != null) {
      account =
          account.withGroups(groups.isBlank() ? List.of() : List.of(groups.split("\\s*,\\s*", -1)));
    }
    if (password) {
      String plain = readPassword();
      if (plain.length() < SHORTEST_PASSWORD) {
        throw CommandFailure.wrong(
            "a password needs at least " + SHORTEST_PASSWORD + " characters");
      }
      account = account.withPassword(plain);
    }
    return token ? account.withToken(newToken) : account;
  }

  private String readPassword() throws IOException {
    Console console = terminal.console();
    if (console == null) {
      String line = new BufferedReader(new InputStreamReader(terminal.in(), UTF_8)).readLine();
      return line == null ? "" : line;
    }
    char[] first = console.readPassword("Password for %s: ", name);
    if (first == null || !Arrays.equals(first, console.readPassword("The same again: "))) {
      throw CommandFailure.wrong("the two passwords differ");
    }
    return new String(first);
  }
}
