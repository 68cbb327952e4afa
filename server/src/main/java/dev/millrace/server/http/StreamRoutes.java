package dev.millrace.server.http;

import dev.millrace.model.ErrorStream;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.server.access.Action;
import dev.millrace.server.kafka.KafkaClients;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.project.Supervisor;
import dev.millrace.server.rows.InputRows;
import dev.millrace.server.rows.OutputValues;
import dev.millrace.server.rows.RowFollower;
import dev.millrace.server.rows.RowSender;
import io.javalin.http.Context;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;

/** The routes that send rows to a stream and follow one. */
final class StreamRoutes {
  private final Gate gate;
  private final Supervisor supervisor;
  private final KafkaClients kafka;
  private final RowSender sender;
  private final Feeds feeds;
  private volatile boolean stopping;

  StreamRoutes(
      Gate gate,
      Supervisor supervisor,
      KafkaClients kafka,
      RowSender sender,
      int mostConsumers,
      MeterRegistry meters) {
    this.gate = gate;
    this.supervisor = supervisor;
    this.kafka = kafka;
    this.sender = sender;
    feeds = new Feeds(mostConsumers);
    Gauge.builder("millrace.consumers", feeds, Feeds::size)
        .description("Clients that follow an output stream through this node")
        .register(meters);
  }

  void produce(Context context) throws IOException {
    Messages.allowParameters(context, "clock");
    String clockText = context.queryParam("clock");
    Instant clock =
        clockText == null
            ? null
            : Messages.time("clock", clockText, "a time such as 2025-01-31T09:30:00Z");
    if (context.header("Content-Encoding") != null) {
      throw Messages.wrong("the body must be plain JSON lines, with no Content-Encoding");
    }
    Input input = input(context);
    gate.topics(context).require(Action.PRODUCE, input.topic());
    Messages.answer(context, sender.send(input, context.bodyInputStream(), clock));
  }

  void consume(Context context) {
    Program program = program(context);
    Map<String, String> topics = outputTopics(program);
    String stream = find(context, "output", topics.keySet());
    String topic = Objects.requireNonNull(topics.get(stream));
    follow(
        context,
        stream,
        topic,
        Optional::of,
        OutputValues.asJson(program, stream, sender.registry()));
  }

  void consumeInput(Context context) {
    Input input = input(context);
    InputRows rows = new InputRows(input, sender.registry());
    follow(context, input.name(), input.topic(), rows::asOutput, UnaryOperator.identity());
  }

  private void follow(
      Context context,
      String stream,
      String topic,
      RowFollower.Reading reading,
      UnaryOperator<byte[]> asJson) {
    Messages.allowParameters(context, "from", "back", "idleMillis");
    String from = Objects.requireNonNullElse(context.queryParam("from"), "end");
    if (!from.equals("beginning") && !from.equals("end")) {
      throw Messages.wrong("from is '" + from + "', but must be beginning or end");
    }
    String backText = context.queryParam("back");
    long back =
        from.equals("beginning")
            ? Long.MAX_VALUE
            : backText == null ? 0 : Messages.number("back", backText);
    String idleText = context.queryParam("idleMillis");
    Duration idle =
        idleText == null ? null : Duration.ofMillis(Messages.number("idleMillis", idleText));

    BooleanSupplier allowed = gate.lasting(context, Action.CONSUME, topic);
    try (Feeds.Feed feed = feeds.admit(context, topic);
        RowFollower rows = new RowFollower(kafka, topic, back, reading)) {
      new RowEvents(context, stream, asJson, kafka)
          .send(rows, feed, idle, () -> stopping || !allowed.getAsBoolean());
    }
  }

  /** Ends the feeds, which would otherwise hold the server's threads for ever. */
  void stop() {
    stopping = true;
    feeds.cutOffBlocked();
  }

  private Input input(Context context) {
    List<Input> inputs = program(context).inputs().stream().filter(Input::isDeclared).toList();
    List<String> names = inputs.stream().map(Input::name).toList();
    return inputs.get(names.indexOf(find(context, "input", names)));
  }

  private Program program(Context context) {
    return supervisor.project(context.pathParam("name")).plan().program();
  }

  private static Map<String, String> outputTopics(Program program) {
    Map<String, String> topics = new LinkedHashMap<>();
    for (Operator.Sink sink : program.operators(Operator.Sink.class)) {
      topics.put(sink.source().channel(), sink.topic());
    }
    topics.put(ErrorStream.NAME, program.errorTopic());
    return topics;
  }

  private static String find(Context context, String kind, Collection<String> names) {
    String wanted = context.pathParam("stream");
    return names.stream()
        .filter(wanted::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                new Problem(
                    Problem.Kind.MISSING,
                    "%s has no %s stream '%s'; it has %s"
                        .formatted(
                            context.pathParam("name"),
                            kind,
                            wanted,
                            names.isEmpty() ? "none" : String.join(", ", names))));
  }
}
