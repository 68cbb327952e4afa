package dev.millrace.server.http;

import dev.millrace.connectors.registry.RegistryException;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Program;
import dev.millrace.server.access.Action;
import dev.millrace.server.access.Resource;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.project.HostedProject;
import dev.millrace.server.rejected.ErrorLog;
import dev.millrace.server.rejected.Rejection;
import dev.millrace.server.rejected.Resubmission;
import io.javalin.http.Context;
import java.util.List;
import java.util.stream.Stream;

/** The routes that list a project's errors, and resubmit its rejected records. */
final class ErrorRoutes {
  private static final long USUAL_LIMIT = 100;

  private final Gate gate;
  private final HttpApi.Parts parts;
  private final int recordBytes;

  ErrorRoutes(Gate gate, HttpApi.Parts parts, int recordBytes) {
    this.gate = gate;
    this.parts = parts;
    this.recordBytes = recordBytes;
  }

  void list(Context context) {
    Messages.allowParameters(context, "stream", "reason", "limit");
    String limit = context.queryParam("limit");
    ErrorLog log = log(context, project(context));
    Messages.answer(
        context,
        log.list(filter(context), limit == null ? USUAL_LIMIT : Messages.number("limit", limit)));
  }

  void resubmit(Context context) {
    Messages.allowParameters(context, "stream", "reason");
    HostedProject project = project(context);
    ErrorLog log = log(context, project);
    Rejection.Filter filter = filter(context);
    List<Input> inputs =
        project.plan().program().inputs().stream()
            .filter(Input::isDeclared)
            .filter(
                input -> filter.stream() == null || filter.stream().equalsIgnoreCase(input.name()))
            .toList();
    if (inputs.isEmpty() && filter.stream() != null) {
      throw new Problem(
          Problem.Kind.MISSING,
          "%s has no input stream '%s'".formatted(context.pathParam("name"), filter.stream()));
    }
    for (Input input : inputs) {
      Gate.permissions(context)
          .require(Action.PRODUCE, Resource.part(context.pathParam("name"), input.name()));
      gate.topics(context).require(Action.PRODUCE, input.topic());
    }
    SchemaRegistry registry = parts.sender().registry();
    try {
      Messages.answer(
          context, new Resubmission(parts.kafka(), log, inputs, registry, recordBytes).run(filter));
    } catch (RegistryException e) {
      throw new Problem(Problem.Kind.UNAVAILABLE, String.valueOf(e.getMessage()), e);
    }
  }

  private HostedProject project(Context context) {
    return parts.supervisor().project(context.pathParam("name"));
  }

  private ErrorLog log(Context context, HostedProject project) {
    Program program = project.plan().program();
    Gate.permissions(context)
        .require(Action.CONSUME, Resource.part(context.pathParam("name"), ErrorStream.NAME));
    gate.topics(context).require(Action.CONSUME, program.errorTopic());
    return new ErrorLog(parts.kafka(), program.errorTopic(), project.entry().applicationId());
  }

  private static Rejection.Filter filter(Context context) {
    String word = context.queryParam("reason");
    ErrorStream.Reason reason =
        Stream.of(ErrorStream.Reason.values())
            .filter(known -> known.word().equalsIgnoreCase(word))
            .findFirst()
            .orElse(null);
    if (word != null && reason == null) {
      List<String> words =
          Stream.of(ErrorStream.Reason.values()).map(ErrorStream.Reason::word).toList();
      throw Messages.wrong(
          "reason is '%s', but must be one of %s".formatted(word, String.join(", ", words)));
    }
    return new Rejection.Filter(context.queryParam("stream"), reason);
  }
}
