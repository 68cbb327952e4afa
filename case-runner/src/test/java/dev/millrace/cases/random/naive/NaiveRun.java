package dev.millrace.cases.random.naive;

import dev.millrace.model.Row;
import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The sequential run of a program: one clock, and rows that travel depth first. */
public final class NaiveRun {
  /** Thrown when a program makes more rows than are worth comparing. */
  public static final class TooManyRowsException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final int MOST_WORK = 30_000;

  private final Program program;
  private final Evaluator evaluator;
  private final Map<String, Statement> statements = new HashMap<>();
  private final Map<String, List<Row>> published = new TreeMap<>();
  private final Map<String, NaiveWindow> publicWindows = new TreeMap<>();
  private boolean started;
  private long clock;
  private int work;

  public NaiveRun(Program program) {
    this.program = program;
    evaluator = new Evaluator(program.functions());
    for (Operator operator : program.operators()) {
      statements.put(operator.id(), operator.accept(new Statements(this)));
    }
  }

  /** Takes the next input row. REFERENCE rows come before the clock starts. */
  public void take(Input input, Row row) {
    if (input.timing().stamp() != Input.Stamp.NONE) {
      advanceTo(row.time());
    }
    publish(input.channel(), row);
  }

  public void advanceTo(long time) {
    if (!started) {
      started = true;
      reach(time);
      program.operators().forEach(operator -> statement(operator.id()).startUp());
      for (Input input : program.inputs()) {
        if (input.timing().stamp() == Input.Stamp.NONE) {
          program
              .channel(input.channel())
              .readers()
              .forEach(r -> statement(r.operator()).release());
        }
      }
    }
    while (clock < time) {
      long next = time;
      for (Statement statement : statements.values()) {
        next = Math.min(next, statement.nextInstant(clock));
      }
      reach(next);
    }
  }

  /** The rows of each output stream, in the order of their publishing. */
  public Map<String, List<Row>> published() {
    return published;
  }

  /** The rows that each PUBLIC window holds now. */
  public Map<String, List<Row>> publicRows() {
    Map<String, List<Row>> rows = new TreeMap<>();
    publicWindows.forEach(
        (name, window) -> rows.put(name, window.rows().stream().map(held -> held.row).toList()));
    return rows;
  }

  Evaluator evaluator() {
    return evaluator;
  }

  List<Row> output(String stream) {
    return published.computeIfAbsent(stream, unused -> new ArrayList<>());
  }

  void expose(String name, NaiveWindow window) {
    publicWindows.put(name, window);
  }

  void publish(String channel, Row row) {
    charge(10);
    Row stamped = row.at(evaluator.now());
    for (Channel.Reader reader : program.channel(channel).readers()) {
      statement(reader.operator()).accept(reader.port(), stamped);
    }
  }

  void charge(int amount) {
    work += amount;
    if (work > MOST_WORK) {
      throw new TooManyRowsException();
    }
  }

  private void reach(long instant) {
    if (instant <= clock && clock != 0) {
      throw new IllegalStateException("something is due at " + instant + ", which has passed");
    }
    clock = instant;
    evaluator.setNow(instant - 1);
    program.closeOrder().forEach(id -> statement(id).close(instant));
    evaluator.setNow(instant);
    statements.values().forEach(statement -> statement.dropUntriggered(instant));
    program.timerOrder().forEach(id -> statement(id).takeTurn(instant));
  }

  private Statement statement(String id) {
    return Objects.requireNonNull(statements.get(id), id);
  }
}
