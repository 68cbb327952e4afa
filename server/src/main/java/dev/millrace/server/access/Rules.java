package dev.millrace.server.access;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** The rules of a file. A deny wins over any allow, so their order is of no account. */
record Rules(List<Rule> all) {
  /** What holds where there is no rules file. */
  static final Rules ALLOW_ALL = new Rules(List.of(Rule.parse("allow all on * to anyone")));

  static Rules parse(String text) {
    return new Rules(Lines.parse(text, Rule::parse));
  }

  /** Whether a rule allows it. A rule may deny it as well. */
  boolean allow(Caller caller, Action action, Resource resource) {
    return any(true, caller, action, scope -> scope.covers(resource));
  }

  boolean deny(Caller caller, Action action, Resource resource) {
    return any(false, caller, action, scope -> scope.covers(resource));
  }

  /** Whether a rule allows it on the project, or on some stream or window of it. */
  boolean allowWithin(Caller caller, Action action, Resource project) {
    return any(true, caller, action, scope -> scope.admits(action) && scope.reaches(project));
  }

  /** Whether a rule allows one of the actions on something, and none denies it on everything. */
  boolean allowSomewhere(Caller caller, Action... actions) {
    return Arrays.stream(actions)
        .anyMatch(
            action ->
                any(true, caller, action, scope -> scope.admits(action))
                    && !deny(caller, action, Resource.CLUSTER));
  }

  private boolean any(boolean allows, Caller caller, Action action, Predicate<Scope> scope) {
    return all.stream()
        .anyMatch(rule -> rule.allows() == allows && rule.applies(caller, action, scope));
  }
}
