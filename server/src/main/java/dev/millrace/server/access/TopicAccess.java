package dev.millrace.server.access;

import dev.millrace.model.ErrorStream;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Mirroring;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.server.problem.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Applies the rules to Kafka topics. A node uses Kafka with its own rights, so a program must not
 * do with a topic what its deployer may not.
 *
 * <p>A rule can allow a topic as {@code topic:NAME}, or as the stream whose default topic it would
 * be. A deny on a stream that TOPIC binds to it holds too, but an allow does not: else whoever may
 * write a topic could bind an output stream of their own to it, and then read that stream.
 */
public final class TopicAccess {
  /** Kafka's own topics, and those of any Millrace cluster: they hold state, programs and keys. */
  private static final Pattern INTERNAL =
      Pattern.compile("__[^.]*|millrace-[^.]+-(catalog|nodes|[0-9a-f]{8}-.+)");

  /** A stream, its topic, and what the program does with that. */
  private record Binding(Resource stream, String topic, Action use) {}

  private final Permissions permissions;
  private final List<Binding> deployed = new ArrayList<>();

  /** These hold the rows of windows, so to read one is to query its window. */
  private final Set<String> topicsOfMasters = new HashSet<>();

  public TopicAccess(Permissions permissions, List<Program> deployedPrograms) {
    this.permissions = permissions;
    for (Program program : deployedPrograms) {
      deployed.addAll(bindings(program));
      Mirroring.masters(program).forEach(sink -> topicsOfMasters.add(sink.topic()));
    }
  }

  /** Requires what the program's own streams do with their topics. */
  void requireFor(Program program) {
    for (Binding binding : bindings(program)) {
      requireUse(String.valueOf(binding.stream().part()), binding.use(), binding.topic());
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
    for (Binding binding : deployed) {
      if (binding.topic().equals(topic)) {
        permissions.refuseDenied(action, binding.stream(), reason);
      }
    }
    String window = parts.length == 2 ? Mirroring.windowOf(parts[1]) : null;
    if (window != null && action == Action.CONSUME) {
      Resource master = Resource.part(parts[0], window);
      permissions.refuseDenied(Action.QUERY, master, reason);
      if (topicsOfMasters.contains(topic)) {
        names.forEach(name -> permissions.refuseDenied(action, name, reason));
        permissions.require(Action.QUERY, List.of(master), reason);
        return;
      }
    }
    permissions.require(action, names, reason);
  }

  private static List<Binding> bindings(Program program) {
    String project = program.project();
    List<Binding> bindings = new ArrayList<>();
    for (Input input : program.inputs()) {
      if (!input.name().equals(Input.CLOCK)) {
        Resource stream = Resource.part(project, input.name());
        bindings.add(new Binding(stream, input.topic(), Action.CONSUME));
      }
    }
    for (Operator.Sink sink : program.operators(Operator.Sink.class)) {
      Resource stream = Resource.part(project, sink.source().channel());
      bindings.add(new Binding(stream, sink.topic(), Action.PRODUCE));
    }
    Resource errors = Resource.part(project, ErrorStream.NAME);
    bindings.add(new Binding(errors, program.errorTopic(), Action.PRODUCE));
    return bindings;
  }
}
