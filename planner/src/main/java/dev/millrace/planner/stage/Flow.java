package dev.millrace.planner.stage;

import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Channel.Reader;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.model.plan.Program;
import dev.millrace.model.plan.Route;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** A program as a graph, with every look-up in constant time. */
final class Flow {
  private final Program program;
  private final Map<String, Channel> channels = new HashMap<>();
  private final Map<String, Operator> operators = new HashMap<>();
  private final Map<String, List<Port>> ports = new HashMap<>();
  private final List<List<Operator>> groups;

  Flow(Program program) {
    this.program = program;
    program.channels().forEach(channel -> channels.put(channel.name(), channel));
    for (Operator operator : program.operators()) {
      operators.put(operator.id(), operator);
      ports.put(operator.id(), operator.ports());
    }
    groups = FindLoops.apply(program.operators());
  }

  Program program() {
    return program;
  }

  /** Each loop, and each operator that is in none, after all that feed it. */
  List<List<Operator>> groups() {
    return groups;
  }

  /** Whether one of the {@link #groups} feeds itself. */
  boolean isLoop(List<Operator> group) {
    Operator first = group.get(0);
    return group.size() > 1
        || ports(first).stream().anyMatch(port -> first.destinations().contains(port.channel()));
  }

  Channel channel(String name) {
    return Objects.requireNonNull(channels.get(name), name);
  }

  List<Reader> readers(String channel) {
    return channel(channel).readers();
  }

  List<Reader> readers(Route route) {
    return route.readers().stream().map(readers(route.channel())::get).toList();
  }

  /** The channels that the stage of an input publishes into before any operator does. */
  List<String> entries(Input input) {
    List<String> entries = new ArrayList<>(List.of(input.channel()));
    if (input.timing().stamp() != Input.Stamp.NONE && channels.containsKey(Channel.START)) {
      entries.add(Channel.START);
    }
    return entries;
  }

  Operator operator(String id) {
    return Objects.requireNonNull(operators.get(id), id);
  }

  List<Port> ports(Operator operator) {
    return Objects.requireNonNull(ports.get(operator.id()));
  }

  Port port(Reader reader) {
    return ports(operator(reader.operator())).get(reader.port());
  }

  /** An operator's ports, as their channels name them. */
  List<Reader> inlets(Operator operator) {
    return IntStream.range(0, ports(operator).size())
        .mapToObj(port -> new Reader(operator.id(), port))
        .toList();
  }

  List<Integer> allColumns(String channel) {
    return IntStream.range(0, channel(channel).schema().size()).boxed().toList();
  }
}
