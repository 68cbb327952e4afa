package dev.millrace.server.cases;

import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.runtime.Deployment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Moves a case's plan to fresh topics, so that a test never touches a topic that its program names.
 * They begin with the application id, and so are deleted with the internal ones.
 */
final class CaseDeployment {
  private CaseDeployment() {}

  static Deployment of(Plan plan) {
    String id = "millrace-test-" + UUID.randomUUID();
    Program program = plan.program();
    List<Input> inputs = new ArrayList<>();
    for (Input input : program.inputs()) {
      inputs.add(on(input, id + "-input-" + inputs.size()));
    }
    List<Operator> operators = new ArrayList<>();
    for (Operator operator : program.operators()) {
      operators.add(
          operator instanceof Operator.Sink sink
              ? on(sink, id + "-output-" + operators.size())
              : operator);
    }
    Program moved =
        new Program(
            program.project(),
            inputs,
            program.channels(),
            operators,
            program.functions(),
            program.closeOrder(),
            program.timerOrder(),
            id + "-errors",
            List.of(),
            program.routines());
    return new Deployment(new Plan(moved, plan.stages(), plan.partitions()), id, Instant.now());
  }

  private static Input on(Input input, String topic) {
    return new Input(
        input.name(),
        input.channel(),
        input.schema(),
        topic,
        false,
        input.partitionedBy(),
        input.timing());
  }

  /** A case compares whole rows, so none is written as a tombstone. */
  private static Operator.Sink on(Operator.Sink sink, String topic) {
    return new Operator.Sink(sink.id(), sink.source(), topic, sink.key(), -1);
  }
}
