package dev.millrace.planner.stage;

import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.model.plan.Stage;
import dev.millrace.model.query.Lookup;
import dev.millrace.model.query.OutputClause;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells, in the user's terms, what becomes of the state of one plan under the next. */
final class StateChanges {
  private static final Pattern VARIABLE = Pattern.compile("\\$(.*)-variable");

  private final Plan before;
  private final Plan after;
  private final Predecessor previous;
  private final Set<String> kept;
  private final Set<StateChange> changes = new LinkedHashSet<>();

  private StateChanges(Plan before, Plan after, Predecessor previous, Set<String> kept) {
    this.before = before;
    this.after = after;
    this.previous = previous;
    this.kept = kept;
  }

  /** {@code kept} has the operators that stay with their state. */
  static List<StateChange> between(
      Plan before, Plan after, Predecessor previous, Set<String> kept) {
    StateChanges all = new StateChanges(before, after, previous, kept);
    all.inputs();
    all.operators();
    return all.changes.stream().sorted(Comparator.comparing(StateChange::kind)).toList();
  }

  private void inputs() {
    Set<String> stages = new HashSet<>();
    for (int index = 0; index < after.program().inputs().size(); index++) {
      Input input = after.program().inputs().get(index);
      Stage stage = after.stages().get(index);
      stages.add(stage.id());
      if (previous.seatOf(input) == null) {
        boolean whole = input.timing().stamp() == Input.Stamp.NONE;
        add(
            StateChange.Kind.NEW,
            input,
            whole ? "read from its beginning" : "read from its present end");
      } else {
        int gained = stage.tasks() - previous.stage(stage.id()).tasks();
        add(
            StateChange.Kind.KEPT,
            input,
            gained == 0 ? "" : "now " + stage.tasks() + " partitions");
      }
    }
    for (int index = 0; index < before.program().inputs().size(); index++) {
      if (!stages.contains(before.stages().get(index).id())) {
        add(StateChange.Kind.REMOVED, before.program().inputs().get(index), "");
      }
    }
  }

  private void operators() {
    Map<String, String> old = subjects(before.program());
    Map<String, String> now = subjects(after.program());
    Set<String> remaining = new HashSet<>(now.values());
    for (Operator operator : after.program().operators()) {
      String subject = now.get(operator.id());
      if (subject == null) {
        continue;
      }
      boolean seeded = operator.sources().stream().anyMatch(previous::hasRowsFor);
      if (kept.contains(operator.id())
          || (seeded && operator instanceof Operator.Publish)
          || (old.containsKey(operator.id()) && !holdsOwnState(operator))) {
        changes.add(new StateChange(StateChange.Kind.KEPT, subject, ""));
      } else {
        changes.add(
            new StateChange(
                StateChange.Kind.NEW,
                subject,
                seeded ? "starts from the rows of its named windows" : ""));
      }
    }
    for (Operator operator : before.program().operators()) {
      String subject = old.get(operator.id());
      if (subject == null || kept.contains(operator.id())) {
        continue;
      }
      if (holdsOwnState(operator)) {
        String why =
            now.containsKey(operator.id())
                ? previous.home(operator) == null
                    ? "the columns of its source have changed"
                    : "its rows now come another way, and cannot reach its state"
                : remaining.contains(subject) ? "changed" : "removed";
        changes.add(new StateChange(StateChange.Kind.LOST, subject, why));
      } else if (!remaining.contains(subject)) {
        changes.add(new StateChange(StateChange.Kind.REMOVED, subject, ""));
      }
    }
  }

  /** Whether it held anything but the rows of named windows that stay, and values of variables. */
  private boolean holdsOwnState(Operator operator) {
    if (operator instanceof Operator.Values) {
      // All that it remembers is that it has fired, which matters only if it is to run on.
      return after.lineage().home(operator.id()).isPresent();
    }
    if (previous.stageOf(operator.id()) == null
        || operator instanceof Operator.Branch
        || operator instanceof Operator.Backlog) {
      return false;
    }
    if (operator instanceof Operator.Query query) {
      OutputClause output = query.results().output();
      if ((output != null && !(output.rule() instanceof OutputClause.OnArrival))
          || query.lookups().stream().anyMatch(lookup -> lookup.kind() == Lookup.Kind.PREV)) {
        return true;
      }
    }
    boolean forgetsStreams =
        operator instanceof Operator.Select || operator instanceof Operator.Join;
    return !operator.sources().stream()
        .allMatch(source -> source.window() == null ? forgetsStreams : previous.hasRowsFor(source));
  }

  private void add(StateChange.Kind kind, Input input, String detail) {
    if (!input.name().equals(Input.CLOCK)) {
      changes.add(new StateChange(kind, "input " + input.name(), detail));
    }
  }

  private static Map<String, String> subjects(Program program) {
    Map<String, String> subjects = new HashMap<>();
    for (Operator operator : program.operators()) {
      if (!(operator instanceof Operator.Sink || operator instanceof Operator.Backlog)) {
        String kind = operator instanceof Operator.Publish ? "window " : "statement into ";
        String variable = variableSetBy(operator, program);
        subjects.put(
            operator.id(),
            variable != null
                ? "statement that sets " + variable
                : kind + program.streamOf(operator));
      }
    }
    return subjects;
  }

  /** The variable that an operator leads to before any stream or window, if it does. */
  private static @Nullable String variableSetBy(Operator operator, Program program) {
    Set<String> passed = new HashSet<>();
    for (Operator at = operator; passed.add(at.id()) && !at.destinations().isEmpty(); ) {
      Channel next = program.channel(at.destinations().get(0));
      Matcher variable = VARIABLE.matcher(next.name());
      if (variable.matches()) {
        return variable.group(1);
      }
      if (!next.name().startsWith("$") || next.readers().isEmpty()) {
        break;
      }
      at = program.operator(next.readers().get(0).operator());
    }
    return null;
  }
}
