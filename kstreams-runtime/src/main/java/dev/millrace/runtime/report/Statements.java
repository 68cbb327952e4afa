package dev.millrace.runtime.report;

import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.model.plan.Program;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Groups a program's operators as its author would: by the stream or window that they write into. A
 * statement has no name of its own, and the planner may make several operators of it.
 */
final class Statements {
  private final Map<String, Operator> operators = new HashMap<>();
  private final Map<String, Channel> channels = new HashMap<>();
  private final Map<String, List<String>> byDestination = new LinkedHashMap<>();

  Statements(Program program) {
    program.operators().forEach(operator -> operators.put(operator.id(), operator));
    program.channels().forEach(channel -> channels.put(channel.name(), channel));
    for (Operator operator : program.operators()) {
      if (!(operator instanceof Operator.Backlog)) {
        for (String name : destinations(operator)) {
          byDestination.computeIfAbsent(name, key -> new ArrayList<>()).add(operator.id());
        }
      }
    }
  }

  /** The ids of operators, by stream or window, in text order. */
  Map<String, List<String>> byDestination() {
    return byDestination;
  }

  /** Follows the channels that the planner has made up, as far as named ones. */
  private Set<String> destinations(Operator operator) {
    Set<String> named = new LinkedHashSet<>();
    Set<String> passed = new HashSet<>();
    Deque<String> ahead = new ArrayDeque<>(operator.destinations());
    while (!ahead.isEmpty()) {
      String name = ahead.remove();
      if (!name.startsWith("$")) {
        named.add(name);
      } else if (passed.add(name) && channels.containsKey(name)) {
        for (Channel.Reader reader : Objects.requireNonNull(channels.get(name)).readers()) {
          Operator next = Objects.requireNonNull(operators.get(reader.operator()));
          Port port = next.ports().get(reader.port());
          if (port.role() == Port.Role.EDIT) {
            ahead.add(next.sources().get(port.source()).channel());
          } else if (port.role() == Port.Role.ROWS) {
            ahead.addAll(next.destinations());
          }
        }
      }
    }
    return named;
  }
}
