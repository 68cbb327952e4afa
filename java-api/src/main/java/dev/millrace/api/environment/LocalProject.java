package dev.millrace.api.environment;

import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.json.JsonDecoder;
import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.engine.local.LocalRun;
import dev.millrace.model.Answer;
import dev.millrace.model.Column;
import dev.millrace.model.Micros;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.Compiled;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A project in this process, which works on its callers' threads.
 *
 * <p>A node takes a pause in the input as its end for now, and lets the clock reach the newest row.
 * Here the pause is the moment that the publishing thread looks at results, so that a run does not
 * depend on how fast the machine is. Another thread has to wait for a real pause.
 */
final class LocalProject extends Project {
  private static final Duration PAUSE = Duration.ofSeconds(2);

  private final Program program;
  private final Clock clock;
  private final LocalAdapters adapters;
  private final LocalRun run;
  private final List<JsonDecoder> decoders = new ArrayList<>();
  private final Map<String, LocalOutput> streams = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final boolean followsClock;
  private @Nullable Thread publisher;
  private long publishedAt;
  private boolean ended;

  LocalProject(String name, Compiled compiled, Clock clock, Map<String, String> databases) {
    super(name, compiled.warnings());
    this.clock = clock;
    program = compiled.program();
    Plan plan = Stager.plan(program, Layout.of(1));
    for (int i = 0; i < program.inputs().size(); i++) {
      Input input = program.inputs().get(i);
      decoders.add(
          new JsonDecoder(input, Objects.requireNonNull(plan.stages().get(i).feed()).columns()));
      if (!input.name().equals(Input.CLOCK)) {
        inputs.put(input.name(), name + "." + input.name());
      }
    }
    for (Operator.Sink sink : program.operators(Operator.Sink.class)) {
      String stream = sink.source().channel();
      outputs.put(stream, program.channel(stream).schema().columns());
    }
    outputs.forEach((stream, columns) -> streams.put(stream, new LocalOutput(stream, columns)));
    followsClock =
        program.inputs().stream().anyMatch(input -> input.timing().stamp() == Input.Stamp.RECORD);
    adapters =
        new LocalAdapters(plan, clock, databases, (stream, row) -> output(stream).publish(row));
    run = adapters.run();
    adapters.start(this);
  }

  @Override
  public synchronized void advanceClock(Instant time) {
    checkRunning();
    run.heartbeat(Micros.of(time));
    adapters.work(run::settle);
  }

  @Override
  synchronized Optional<String> send(String stream, List<byte[]> lines) {
    checkRunning();
    int input =
        IntStream.range(0, decoders.size())
            .filter(i -> program.inputs().get(i).name().equalsIgnoreCase(stream))
            .findFirst()
            .orElseThrow();
    boolean stamps = program.inputs().get(input).timing().stamp() == Input.Stamp.RECORD;
    TreeMap<Integer, String> problems = new TreeMap<>();
    for (int i = 0; i < lines.size(); i++) {
      byte[] line = lines.get(i);
      try {
        var row = decoders.get(input).decode(line);
        if (stamps) {
          row.setTime(now());
        }
        run.offer(input, 0, row, line);
      } catch (UnreadableException e) {
        problems.put(i + 1, String.valueOf(e.getMessage()));
        run.reject(input, 0, String.valueOf(e.getMessage()), line);
      }
    }
    adapters.work(run::flow);
    publisher = Thread.currentThread();
    publishedAt = System.nanoTime();
    return Optional.ofNullable(problems.firstEntry())
        .map(
            first ->
                unusable(stream, problems.size(), lines.size(), first.getKey(), first.getValue()));
  }

  @Override
  synchronized Subscription follow(String stream, boolean fromBeginning) {
    Subscription subscription = new Subscription(Integer.MAX_VALUE, this::catchUp);
    output(stream).subscribe(subscription, fromBeginning);
    if (ended) {
      subscription.close();
    }
    return subscription;
  }

  @Override
  synchronized List<Row> query(String sql, List<@Nullable Object> parameters) {
    checkRunning();
    var query = Compiler.snapshot(program, sql, parameters);
    settle();
    Answer answer = run.query(query);
    JsonEncoder encoder = new JsonEncoder(answer.schema());
    List<Column> columns = answer.schema().columns();
    return answer.rows().stream()
        .map(row -> new Row(Json.values(columns, Json.parse(encoder.encode(row)))))
        .toList();
  }

  @Override
  synchronized void remove() {
    if (!ended) {
      ended = true;
      try {
        if (!adapters.hasFailed()) {
          settle();
        }
      } finally {
        streams.values().forEach(LocalOutput::close);
        adapters.close();
      }
    }
  }

  private synchronized void catchUp() {
    boolean paused =
        publisher == null
            || publisher.equals(Thread.currentThread())
            || System.nanoTime() - publishedAt > PAUSE.toNanos();
    // In ingestion time no row can be older than the clock, so there is nothing to wait for.
    if (!ended && (paused || followsClock)) {
      settle();
    }
  }

  private void settle() {
    if (followsClock) {
      run.heartbeat(now());
    }
    adapters.work(run::settle);
  }

  private long now() {
    return clock.millis() * Micros.PER_MILLI;
  }

  private LocalOutput output(String stream) {
    return Objects.requireNonNull(streams.get(stream));
  }

  private void checkRunning() {
    if (ended) {
      throw new IllegalStateException(name() + " has been dropped, or its environment closed");
    }
  }
}
