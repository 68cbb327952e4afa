package dev.millrace.server.access;

import dev.millrace.server.problem.Problem;
import java.util.List;

/** What one caller may do, by the rules as they stood when the request came. */
public final class Permissions {
  private final Caller caller;
  private final Rules rules;

  Permissions(Caller caller, Rules rules) {
    this.caller = caller;
    this.rules = rules;
  }

  public Caller caller() {
    return caller;
  }

  public boolean may(Action action, Resource resource) {
    return rules.allow(caller, action, resource) && !denied(action, resource);
  }

  /** Whether a rule denies it. That is less than "may not": a rule need not allow it either. */
  public boolean denied(Action action, Resource resource) {
    return rules.deny(caller, action, resource);
  }

  /** Whether a rule allows one of these actions on anything at all. */
  public boolean maySomewhere(Action... actions) {
    return rules.allowSomewhere(caller, actions);
  }

  public void require(Action action, Resource resource) {
    if (!may(action, resource)) {
      throw refusal(action, resource, "");
    }
  }

  /** Requires the action on a project, or on at least one of its streams or windows. */
  public void requireWithin(Action action, Resource project) {
    if (!rules.allowWithin(caller, action, project) || denied(action, project)) {
      throw refusal(action, project, "");
    }
  }

  public void requireSomewhere(Action... actions) {
    if (!maySomewhere(actions)) {
      String what = actions.length == 1 ? actions[0].word() : "any action";
      throw new Problem(
          Problem.Kind.FORBIDDEN, "no access rule allows %s to %s".formatted(what, caller));
    }
  }

  /**
   * Requires the action on something that has several names: a rule must allow it under one of
   * {@code names}, and none deny it under any of those or of {@code otherNames}.
   *
   * @param reason goes in front of a refusal
   */
  void require(Action action, List<Resource> names, List<Resource> otherNames, String reason) {
    for (List<Resource> some : List.of(names, otherNames)) {
      for (Resource name : some) {
        if (denied(action, name)) {
          throw refusal(action, name, reason);
        }
      }
    }
    if (names.stream().noneMatch(name -> may(action, name))) {
      throw refusal(action, names.get(0), reason);
    }
  }

  private Problem refusal(Action action, Resource resource, String reason) {
    String rule = denied(action, resource) ? "an access rule denies" : "no access rule allows";
    return new Problem(
        Problem.Kind.FORBIDDEN,
        "%s%s %s on %s to %s".formatted(reason, rule, action.word(), resource, caller));
  }
}
