package dev.millrace.model.plan;

import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.expression.UserFunction;
import dev.millrace.model.query.DatabaseQuery;
import dev.millrace.model.query.Source;
import java.util.HashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a project means, apart from how it is split: run in one task, it is the sequential run.
 *
 * @param inputs in the order of their declarations
 * @param operators in text order
 * @param closeOrder all operators' ids, in the order of their turns when slices close
 * @param timerOrder all operators' ids, in the order of their turns when timers fire
 */
public record Program(
    String project,
    List<Input> inputs,
    List<Channel> channels,
    List<Operator> operators,
    List<UserFunction> functions,
    List<String> closeOrder,
    List<String> timerOrder,
    String errorTopic,
    List<Adapter> adapters,
    List<SqlRoutine> routines) {
  public Program {
    inputs = List.copyOf(inputs);
    channels = List.copyOf(channels);
    operators = List.copyOf(operators);
    functions = List.copyOf(functions);
    closeOrder = List.copyOf(closeOrder);
    timerOrder = List.copyOf(timerOrder);
    adapters = List.copyOf(adapters);
  }

  public Channel channel(String name) {
    return channels.stream()
        .filter(channel -> channel.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new NoSuchElementException("no channel " + name));
  }

  public Operator operator(String id) {
    return operators.stream()
        .filter(operator -> operator.id().equals(id))
        .findFirst()
        .orElseThrow(() -> new NoSuchElementException("no operator " + id));
  }

  /** The stream or window by which a user would know an operator: the one that it leads to. */
  public String streamOf(Operator operator) {
    Set<String> passed = new HashSet<>();
    Operator current = operator;
    while (passed.add(current.id())) {
      if (current instanceof Operator.Publish publish) {
        return publish.isPublic() ? publish.window() : publish.source().channel();
      }
      Channel next =
          channel(
              current.destinations().isEmpty()
                  ? current.sources().get(0).channel()
                  : current.destinations().get(0));
      if (!next.name().startsWith("$") || next.readers().isEmpty()) {
        return next.name();
      }
      current = operator(next.readers().get(0).operator());
    }
    return operator.id();
  }

  /** The windows that snapshot queries can read. */
  public List<Operator.Publish> publicWindows() {
    return operators(Operator.Publish.class).stream().filter(Operator.Publish::isPublic).toList();
  }

  /** The database services that it asks or writes to. */
  public List<String> databases() {
    Set<String> services = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Operator operator : operators) {
      for (Source source : operator.sources()) {
        if (source.asked() instanceof DatabaseQuery query) {
          services.add(query.service());
        }
      }
    }
    for (Adapter adapter : adapters) {
      if (adapter.statement() != null) {
        services.add(adapter.statement().service());
      }
    }
    routines.forEach(routine -> services.addAll(routine.services()));
    return List.copyOf(services);
  }

  /** The operators of one kind, such as the {@link Operator.Sink}s, in text order. */
  public <T extends Operator> List<T> operators(Class<T> kind) {
    return operators.stream().filter(kind::isInstance).map(kind::cast).toList();
  }
}
