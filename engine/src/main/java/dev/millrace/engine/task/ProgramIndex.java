package dev.millrace.engine.task;

import dev.millrace.engine.operator.Phase;
import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Looks the parts of a program up by name, so that wiring thousands of statements stays quick. */
final class ProgramIndex {
  private final Map<String, Channel> channels = new HashMap<>();
  private final Map<String, Operator> operators = new HashMap<>();
  private final Map<String, Integer> closeTurns = new HashMap<>();
  private final Map<String, Integer> timerTurns = new HashMap<>();

  ProgramIndex(Program program) {
    program.channels().forEach(channel -> channels.put(channel.name(), channel));
    program.operators().forEach(operator -> operators.put(operator.id(), operator));
    program.closeOrder().forEach(id -> closeTurns.put(id, closeTurns.size()));
    program.timerOrder().forEach(id -> timerTurns.put(id, timerTurns.size()));
  }

  boolean hasChannel(String name) {
    return channels.containsKey(name);
  }

  Channel channel(String name) {
    return Objects.requireNonNull(channels.get(name), name);
  }

  Operator operator(String id) {
    return Objects.requireNonNull(operators.get(id), id);
  }

  /** Only timers go downstream first; start-up values and REFERENCE rows go as slices do. */
  int turn(String operator, Phase phase) {
    boolean downstreamFirst = phase == Phase.TIMER || phase == Phase.DROP;
    return Objects.requireNonNull((downstreamFirst ? timerTurns : closeTurns).get(operator));
  }

  boolean isInLoop(Operator operator) {
    Set<String> seen = new HashSet<>(operator.destinations());
    ArrayDeque<String> ahead = new ArrayDeque<>(seen);
    while (!ahead.isEmpty()) {
      for (Channel.Reader reader : channel(ahead.remove()).readers()) {
        if (reader.operator().equals(operator.id())) {
          return true;
        }
        operator(reader.operator()).destinations().stream().filter(seen::add).forEach(ahead::add);
      }
    }
    return false;
  }
}
