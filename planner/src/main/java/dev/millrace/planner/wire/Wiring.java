package dev.millrace.planner.wire;

import dev.millrace.model.Schema;
import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.expression.UserFunction;
import dev.millrace.model.plan.Adapter;
import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.Source;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.declare.Topics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Makes the program from the parts of statements that have no errors. */
public final class Wiring {
  private final Circuit circuit;
  private final Problems problems;
  private final List<Input> inputs;
  private final List<Part> parts;

  /** The parts are in text order. */
  public Wiring(Circuit circuit, List<Input> inputs, List<Part> parts, Problems problems) {
    this.circuit = circuit;
    this.inputs = inputs;
    this.parts = new ArrayList<>(parts);
    this.problems = problems;
  }

  public Program program(
      String project,
      List<Topics.Published> outputs,
      List<UserFunction> functions,
      String errorTopic,
      List<Adapter> adapters,
      List<SqlRoutine> routines) {
    List<Part> upstreamFirst =
        new Turns(parts, circuit).upstreamFirst(problems).stream().map(parts::get).toList();
    DefaultKeys keys = new DefaultKeys(inputs, upstreamFirst, circuit.schemas());
    DoubtfulAggregates.warn(upstreamFirst, keys, circuit.schemas(), problems);
    parts.addAll(problems.each(outputs, output -> sink(output, keys)));

    Turns turns = new Turns(parts, circuit);
    StableNames names = new StableNames(circuit, parts, functions);
    List<Operator> operators = parts.stream().map(names::operator).toList();
    Function<List<Integer>, List<String>> ids =
        order -> order.stream().map(index -> operators.get(index).id()).toList();
    return new Program(
        project,
        inputs,
        channels(operators, names),
        operators,
        functions,
        ids.apply(turns.upstreamFirst(problems)),
        ids.apply(turns.downstreamFirst()),
        errorTopic,
        adapters,
        routines);
  }

  private Part sink(Topics.Published output, DefaultKeys keys) {
    String channel = output.stream().channel();
    List<Integer> key = output.key() != null ? output.key() : keys.of(channel);
    if (key.isEmpty() && output.tombstoneColumn() >= 0) {
      throw problems.reject(
          "tombstone-without-key",
          output.tombstoneSpan(),
          "a tombstone deletes a key, and " + channel + " has none",
          "add KEY = \"column\" to its PROPERTIES");
    }
    Operator sink =
        new Operator.Sink(
            Part.UNNAMED,
            new Source(channel, channel, null),
            output.topic(),
            key,
            output.tombstoneColumn(),
            output.format());
    return Part.madeUp(sink, channel + "-output", output.stream().name().span());
  }

  private List<Channel> channels(List<Operator> operators, StableNames names) {
    Map<String, List<Channel.Reader>> readers = new HashMap<>();
    for (Operator operator :
        operators.stream().sorted(Comparator.comparingInt(Wiring::rank)).toList()) {
      List<Port> ports = operator.ports();
      IntStream.range(0, ports.size())
          .boxed()
          .sorted(Comparator.comparing(port -> readsStream(operator, ports.get(port))))
          .forEach(
              port ->
                  readers
                      .computeIfAbsent(ports.get(port).channel(), channel -> new ArrayList<>())
                      .add(new Channel.Reader(operator.id(), port)));
    }
    List<Channel> channels = new ArrayList<>();
    circuit
        .schemas()
        .forEach(
            (provisional, schema) -> {
              String name = names.channel(provisional);
              channels.add(new Channel(name, schema, readers.getOrDefault(name, List.of())));
            });
    if (readers.containsKey(Channel.START)) {
      channels.add(new Channel(Channel.START, Schema.of(), readers.get(Channel.START)));
    }
    return channels;
  }

  /**
   * Readers come in text order, but a row is published before what follows from it, INSERT REMOVED
   * comes after all readers, and the backlog of a REFERENCE stream after the AT STARTUP values.
   */
  private static int rank(Operator operator) {
    if (operator instanceof Operator.Sink) {
      return -1;
    }
    return operator instanceof Operator.Removed || operator instanceof Operator.Backlog ? 1 : 0;
  }

  /** A statement that reads one channel twice feeds its unwindowed side last. */
  private static boolean readsStream(Operator operator, Port port) {
    return port.role() == Port.Role.ROWS && operator.sources().get(port.source()).window() == null;
  }
}
