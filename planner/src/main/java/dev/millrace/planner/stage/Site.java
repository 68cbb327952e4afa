package dev.millrace.planner.stage;

import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A stage that is being filled. */
final class Site {
  private static final int REASONS_SHOWN = 3;

  final String id;
  final int tasks;

  /** More than that of any stage that sends to it, so that stages form no cycle. */
  final int depth;

  final @Nullable Input input;

  /** The names of the values that pick a row's task; none if nothing is known to. */
  final List<String> key;

  final List<String> operators = new ArrayList<>();

  /** Its units that cannot be divided. */
  final List<Unit> confined = new ArrayList<>();

  Site(String id, int tasks, int depth, @Nullable Input input, List<String> key) {
    this.id = id;
    this.tasks = tasks;
    this.depth = depth;
    this.input = input;
    this.key = key;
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
      return "one task: the project has one partition";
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
