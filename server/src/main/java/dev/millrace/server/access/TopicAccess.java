package dev.millrace.server.access;

import dev.millrace.model.ErrorStream;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.server.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Applies the rules to Kafka topics. A node uses Kafka with its own rights, so a program must not
 * do with a topic what its deployer may not.
 *
 * <p>A topic goes by several names: {@code topic:NAME}, the stream whose default topic it would be,
 * and each deployed stream that is bound to it. A deny under any of them holds.
 */
public final class TopicAccess {
  /** Kafka's own topics, and those of any Millrace cluster: they hold state, programs and keys. */
  private static final Pattern INTERNAL =
      Pattern.compile("__[^.]*|millrace-[^.]+-(catalog|nodes|[0-9a-f]{8}-.+)");

  /** A stream, its topic, and what the API lets a user do with it. */
  private record Binding(Resource stream, String topic, Action offered) {}

  private final Permissions permissions;
  private final List<Binding> deployed = new ArrayList<>();

  public TopicAccess(Permissions permissions, List<Program> deployedPrograms) {
    this.permissions = permissions;
    deployedPrograms.forEach(program -> deployed.addAll(bindings(program)));
  }

  /** Requires what the program's own streams do with their topics. */
  void requireFor(Program program) {
    for (Binding binding : bindings(program)) {
      Action use = binding.offered() == Action.PRODUCE ? Action.CONSUME : Action.PRODUCE;
      requireUse(String.valueOf(binding.stream().part()), use, binding.topic());
    }
  }

  /** Requires what {@code subject}, a part of a program, does with a topic. */
  void requireUse(String subject, Action action, String topic) {
    String use =
        "%s %s the topic %s"
            .formatted(subject, action == Action.CONSUME ? "reads" : "writes", topic);
    if (INTERNAL.matcher(topic).matches()) {
      throw new Problem(Problem.Kind.FORBIDDEN, use + ", which is internal; choose another");
    }
    require(action, topic, use + ", and ");
  }

  /** Throws a Problem unless the caller may produce to, or consume, the topic of a stream. */
  public void require(Action action, String topic) {
    require(action, topic, "");
  }

  private void require(Action action, String topic, String reason) {
    List<Resource> names = new ArrayList<>(List.of(Resource.topic(topic)));
    String[] parts = topic.split("\\.", 2);
    if (parts.length == 2) {
      names.add(0, Resource.part(parts[0], parts[1]));
    }
    List<Resource> otherNames = new ArrayList<>();
    for (Binding binding : deployed) {
      if (binding.topic().equals(topic)) {
        // To consume a project is to see its results, and gives no right to the topics it reads.
        (binding.offered() == action ? names : otherNames).add(binding.stream());
      }
    }
    permissions.require(action, names, otherNames, reason);
  }

  private static List<Binding> bindings(Program program) {
    String project = program.project();
    List<Binding> bindings = new ArrayList<>();
    for (Input input : program.inputs()) {
      if (!input.name().equals(Input.CLOCK)) {
        Resource stream = Resource.part(project, input.name());
        bindings.add(new Binding(stream, input.topic(), Action.PRODUCE));
      }
    }
    for (Operator.Sink sink : program.operators(Operator.Sink.class)) {
      Resource stream = Resource.part(project, sink.source().channel());
      bindings.add(new Binding(stream, sink.topic(), Action.CONSUME));
    }
    Resource errors = Resource.part(project, ErrorStream.NAME);
    bindings.add(new Binding(errors, program.errorTopic(), Action.CONSUME));
    return bindings;
  }
}
