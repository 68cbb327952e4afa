package dev.millrace.server.access;

import dev.millrace.model.access.User;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of the rules file.
 *
 * @param subjects who it applies to: any one must match
 * @param origins from where: any one must match, if there are any
 */
record Rule(
    boolean allows,
    Set<Action> actions,
    List<Scope> scopes,
    List<Predicate<Caller>> subjects,
    List<Predicate<Caller>> origins) {
  private static final Pattern FORM =
      Pattern.compile(
          "(allow|deny) (\\S+) on (\\S+) to (\\S+)(?: from (\\S+))?", Pattern.CASE_INSENSITIVE);

  /** Throws IllegalArgumentException with a message for the file's author. */
  static Rule parse(String line) {
    Matcher parts = FORM.matcher(line.replaceAll("\\s+", " ").replaceAll(" ?, ?", ","));
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "a rule reads: allow|deny ACTIONS on RESOURCES to WHO [from WHERE]");
    }
    List<Scope> scopes = words(parts.group(3)).stream().map(Scope::parse).toList();
    return new Rule(
        parts.group(1).equalsIgnoreCase("allow"),
        actions(words(parts.group(2)), scopes),
        scopes,
        words(parts.group(4)).stream().map(Rule::subject).toList(),
        parts.group(5) == null
            ? List.of()
            : words(parts.group(5)).stream().map(Origins::parse).toList());
  }

  /** The origins come last, since they may need a look-up. */
  boolean applies(Caller caller, Action action, Predicate<Scope> scope) {
    return actions.contains(action)
        && scopes.stream().anyMatch(scope)
        && subjects.stream().anyMatch(subject -> subject.test(caller))
        && (origins.isEmpty() || origins.stream().anyMatch(origin -> origin.test(caller)));
  }

  private static Set<Action> actions(List<String> words, List<Scope> scopes) {
    Set<Action> actions = EnumSet.noneOf(Action.class);
    for (String word : words) {
      if (word.equalsIgnoreCase("all")) {
        actions.addAll(EnumSet.allOf(Action.class));
        continue;
      }
      Action action =
          Arrays.stream(Action.values())
              .filter(each -> each.word().equalsIgnoreCase(word))
              .findFirst()
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "'%s' is not deploy, manage, status, produce, consume, query or all"
                              .formatted(word)));
      if (scopes.stream().noneMatch(scope -> scope.admits(action))) {
        throw new IllegalArgumentException(
            "%s applies to %s, and this rule names none"
                .formatted(word, action == Action.QUERY ? "projects and windows" : "projects"));
      }
      actions.add(action);
    }
    return actions;
  }

  private static Predicate<Caller> subject(String word) {
    if (word.equalsIgnoreCase("anyone")) {
      return caller -> true;
    }
    String name = word.substring(word.indexOf(':') + 1);
    if (word.startsWith("user:") && !name.isEmpty() && !name.contains("*")) {
      return signedIn(user -> user.name().equals(name));
    }
    if (word.startsWith("group:") && !name.isEmpty() && !name.contains("*")) {
      return signedIn(user -> user.groups().contains(name));
    }
    throw new IllegalArgumentException("'" + word + "' is not user:NAME, group:NAME or anyone");
  }

  private static Predicate<Caller> signedIn(Predicate<User> test) {
    return caller -> caller.user() != null && test.test(caller.user());
  }

  private static List<String> words(String list) {
    return List.of(list.split(",", -1));
  }
}
