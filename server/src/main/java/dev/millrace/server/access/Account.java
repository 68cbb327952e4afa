package dev.millrace.server.access;

import dev.millrace.model.access.User;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One line of the users file: {@code NAME [groups=A,B] [password=HASH] [token=HASH]...}.
 *
 * @param password its hash
 * @param tokens their hashes
 */
public record Account(
    String name, List<String> groups, @Nullable String password, List<String> tokens) {
  private static final String NAME = "[\\p{L}\\p{N}_@.+-]{1,200}";

  /** Throws IllegalArgumentException with a message for the user. */
  public Account {
    if (!name.matches(NAME) || !groups.stream().allMatch(group -> group.matches(NAME))) {
      throw new IllegalArgumentException(
          "the name of a user or a group is made of letters, digits and _ @ . + -");
    }
    groups = List.copyOf(groups);
    tokens = List.copyOf(tokens);
  }

  /** A new bearer token. Its prefix lets a secret scanner know it. */
  public static String newToken() {
    return "mrt_" + Hashes.random(32);
  }

  public Account withGroups(List<String> newGroups) {
    return new Account(name, newGroups, password, tokens);
  }

  public Account withPassword(String plain) {
    return new Account(name, groups, Hashes.ofPassword(plain), tokens);
  }

  public Account withToken(String plain) {
    List<String> more = new ArrayList<>(tokens);
    more.add(Hashes.ofToken(plain));
    return new Account(name, groups, password, more);
  }

  public Account withoutTokens() {
    return new Account(name, groups, password, List.of());
  }

  User user() {
    return new User(name, Set.copyOf(groups));
  }

  /** A refusal never quotes the line, which may hold a password in place of a hash. */
  static Account parse(String line) {
    String[] words = line.replaceAll("\\s*,\\s*", ",").split("\\s+", -1);
    List<String> groups = new ArrayList<>();
    List<String> tokens = new ArrayList<>();
    String password = null;
    for (int i = 1; i < words.length; i++) {
      String value = words[i].substring(words[i].indexOf('=') + 1);
      if (words[i].startsWith("groups=")) {
        groups.addAll(List.of(value.split(",", -1)));
      } else if (words[i].matches("password=" + Hashes.PASSWORD_FORM) && password == null) {
        password = value;
      } else if (words[i].matches("token=" + Hashes.TOKEN_FORM)) {
        tokens.add(value);
      } else {
        throw new IllegalArgumentException(
            "word %d is not groups=A,B, password=HASH or token=HASH; `millrace user` writes these"
                .formatted(i + 1));
      }
    }
    return new Account(words[0], groups, password, tokens);
  }

  String line() {
    StringBuilder line = new StringBuilder(name);
    if (!groups.isEmpty()) {
      line.append(" groups=").append(String.join(",", groups));
    }
    if (password != null) {
      line.append(" password=").append(password);
    }
    tokens.forEach(token -> line.append(" token=").append(token));
    return line.toString();
  }
}
