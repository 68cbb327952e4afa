package dev.millrace.server.access;

import dev.millrace.server.problem.Problem;
import java.util.Arrays;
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
  private boolean denied(Action action, Resource resource) {
    return rules.deny(caller, action, resource);
  }

  public void require(Action action, Resource resource) {
    if (!may(action, resource)) {
      throw refusal(action, resource, "");
    }
  }

  /** Requires one of the actions on a project, or on at least one of its streams or windows. */
  public void requireWithin(Resource project, Action... actions) {
    if (Arrays.stream(actions)
        .noneMatch(each -> rules.allowWithin(caller, each, project) && !denied(each, project))) {
      throw actions.length == 1
          ? refusal(actions[0], project, "")
          : notAllowed("any action on " + project);
    }
  }

  /** Requires one of the actions on anything at all. */
  public void requireSomewhere(Action... actions) {
    if (!rules.allowSomewhere(caller, actions)) {
      throw notAllowed(actions.length == 1 ? actions[0].word() : "any action");
    }
  }

  /**
   * Requires the action on something that has several names: a rule must allow it under one of
   * them, and none deny it under any.
   *
   * @param reason goes in front of a refusal
   */
  void require(Action action, List<Resource> names, String reason) {
    names.forEach(name -> refuseDenied(action, name, reason));
    if (names.stream().noneMatch(name -> may(action, name))) {
      throw refusal(action, names.get(0), reason);
    }
  }

  void refuseDenied(Action action, Resource resource, String reason) {
    if (denied(action, resource)) {
      throw refusal(action, resource, reason);
    }
  }

  private Problem notAllowed(String what) {
    return new Problem(
        Problem.Kind.FORBIDDEN, "no access rule allows %s to %s".formatted(what, caller));
  }

  private Problem refusal(Action action, Resource resource, String reason) {
    String rule = denied(action, resource) ? "an access rule denies" : "no access rule allows";
    return new Problem(
        Problem.Kind.FORBIDDEN,
        "%s%s %s on %s to %s".formatted(reason, rule, action.word(), resource, caller));
  }
}
