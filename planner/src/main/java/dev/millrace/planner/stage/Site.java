package dev.millrace.planner.stage;

import dev.millrace.model.Type;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Program;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A stage that is being filled. */
final class Site {
  private static final int REASONS_SHOWN = 3;

  final String id;
  final int tasks;

  /** More than that of any stage that sends to it, so that stages form no cycle. */
  int depth;

  /** The revision that added it. */
  final int since;

  final @Nullable Input input;

  /** The names of the values that pick a row's task; none if nothing is known to. */
  final List<String> key;

  /** The types of those values, if it reads an exchange. */
  final List<Type> forms;

  final List<String> operators = new ArrayList<>();

  /** Its units that cannot be divided. */
  final List<Unit> confined = new ArrayList<>();

  private final Set<Site> receivers = new HashSet<>();

  Site(
      String id,
      int tasks,
      int depth,
      int since,
      @Nullable Input input,
      List<String> key,
      List<Type> forms) {
    this.since = since;
    this.forms = forms;
    this.id = id;
    this.tasks = tasks;
    this.depth = depth;
    this.input = input;
    this.key = key;
  }

  /** Whether rows go from here to another stage, over any number of exchanges. */
  boolean reaches(Site other) {
    Set<Site> seen = new HashSet<>();
    Deque<Site> ahead = new ArrayDeque<>(List.of(this));
    while (!ahead.isEmpty()) {
      ahead.remove().receivers.stream().filter(seen::add).forEach(ahead::add);
    }
    return seen.contains(other);
  }

  /** Adds an exchange to a stage that does not reach this one, and deepens it if need be. */
  void sendTo(Site receiver) {
    receivers.add(receiver);
    if (receiver.depth <= depth) {
      receiver.depth = depth + 1;
      List.copyOf(receiver.receivers).forEach(receiver::sendTo);
    }
  }

  String split(Program program) {
    String by = key.isEmpty() ? "" : "by " + String.join(", ", key);
    if (input != null) {
      return "a task for each partition of " + input.name() + (by.isEmpty() ? "" : ", " + by);
    }
    if (!by.isEmpty()) {
      return by;
    }
    if (confined.isEmpty()) {
      return since == 1
          ? "one task: the project has one partition"
          : "one task: the project, or its input at first, had one partition";
    }
    String shown =
        confined.stream()
            .limit(REASONS_SHOWN)
            .map(
                unit ->
                    "in "
                        + program.streamOf(unit.operators().get(0))
                        + ", "
                        + unit.splits().obstacle())
            .distinct()
            .collect(Collectors.joining("; "));
    int more = confined.size() - REASONS_SHOWN;
    return "one task: " + shown + (more > 0 ? "; and " + more + " more" : "");
  }
}
