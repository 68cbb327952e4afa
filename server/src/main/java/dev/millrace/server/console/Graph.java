package dev.millrace.server.console;

import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.model.plan.Stage;
import dev.millrace.planner.explain.Explanation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A plan as boxes and arrows.
 *
 * @param boxes each after all that lead to it
 * @param explanation the same plan as {@code explain} prints it
 */
public record Graph(List<Box> boxes, List<Arrow> arrows, String explanation) {
  /**
   * An input or output stream, a PUBLIC window, or a stage.
   *
   * @param kind {@code input}, {@code stage}, {@code output} or {@code window}
   * @param detail a stream's topic, or how a stage is split
   * @param computes the streams and windows that a stage works on
   */
  public record Box(String id, String kind, String name, String detail, List<String> computes) {}

  /** Rows go from one box to another; over a topic if it is an {@code exchange}. */
  public record Arrow(String from, String to, boolean exchange) {}

  public static Graph of(Plan plan) {
    Program program = plan.program();
    Map<String, Operator> operators = new HashMap<>();
    program.operators().forEach(operator -> operators.put(operator.id(), operator));
    List<Box> boxes = new ArrayList<>();
    Set<Box> ends = new LinkedHashSet<>();
    Set<Arrow> arrows = new LinkedHashSet<>();
    for (Stage stage : plan.stages()) {
      List<Operator> members =
          stage.operators().stream().map(id -> Objects.requireNonNull(operators.get(id))).toList();
      Box box = box("stage", stage.id(), stage.split(), computed(program, members));
      Stage.Feed feed = stage.feed();
      for (Input input : program.inputs()) {
        if (feed != null
            && input.name().equals(feed.input())
            && !input.name().equals(Input.CLOCK)) {
          Box source = box("input", input.name(), input.topic(), List.of());
          boxes.add(source);
          arrows.add(new Arrow(source.id(), box.id(), false));
        }
      }
      boxes.add(box);
      stage.routes().forEach(route -> arrows.add(new Arrow(box.id(), "stage:" + route.to(), true)));
      for (Operator member : members) {
        Box end = end(program, member);
        if (end != null) {
          ends.add(end);
          arrows.add(new Arrow(box.id(), end.id(), false));
        }
      }
    }
    boxes.addAll(ends);
    return new Graph(boxes, List.copyOf(arrows), Explanation.of(plan).text());
  }

  private static List<String> computed(Program program, List<Operator> members) {
    return members.stream()
        .filter(member -> !(member instanceof Operator.Sink))
        .map(program::streamOf)
        .filter(name -> !name.startsWith("$"))
        .distinct()
        .toList();
  }

  private static @Nullable Box end(Program program, Operator member) {
    if (member instanceof Operator.Sink sink) {
      return box("output", sink.source().channel(), sink.topic(), List.of());
    }
    return member instanceof Operator.Publish window && program.publicWindows().contains(window)
        ? box("window", window.window(), "", List.of())
        : null;
  }

  private static Box box(String kind, String name, String detail, List<String> computes) {
    return new Box(kind + ":" + name, kind, name, detail, computes);
  }
}
