package dev.millrace.benchmarks.scale;

import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.benchmarks.kafka.Child;
import dev.millrace.benchmarks.scale.Pipeline.Delays;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** From a send to a {@code read_committed} consumer, through Millrace and a {@link PassThrough}. */
record Latency(Node node, int divisor) {
  private static final int WARM_UP_ROWS = 12 * Pipeline.ROWS_PER_SECOND;
  private static final int ROWS = 6 * Pipeline.ROWS_PER_SECOND;
  private static final int REPEATS = 3;

  private static final String STREAM =
      "CREATE INPUT STREAM Pings SCHEMA (id LONG, tag INTEGER) PROPERTIES TOPIC = '%s';";

  void measure() throws IOException, InterruptedException {
    measure(1, "INSERT INTO Out SELECT id, tag FROM Pings");
    measure(2, "INSERT INTO Out SELECT MAX(id) AS id, tag FROM Pings KEEP 1 ROW GROUP BY tag");
  }

  private void measure(int hops, String statement) throws IOException, InterruptedException {
    Broker broker = node.broker();
    String input = node.newName();
    String output = node.newName();
    node.createTopic(input, Broker.PARTITIONS);
    node.createTopic(output, Broker.PARTITIONS);
    try (Project project = new Project(node, Broker.PARTITIONS, STREAM + statement);
        Child copying = PassThrough.start(node, input, output, hops);
        Pipeline millrace =
            new Pipeline(broker, node.process(), project.input(), project.outputs().get(0));
        Pipeline streams = new Pipeline(broker, copying, input, output)) {
      if (project.status().tasks() != hops * Broker.PARTITIONS) {
        throw new IllegalStateException("the plan does not have " + hops + " hops");
      }
      millrace.time(WARM_UP_ROWS / divisor);
      streams.time(WARM_UP_ROWS / divisor);
      List<Delays> ours = new ArrayList<>();
      List<Delays> theirs = new ArrayList<>();
      for (int repeat = 0; repeat < REPEATS; repeat++) {
        ours.add(millrace.time(ROWS / divisor));
        theirs.add(streams.time(ROWS / divisor));
      }
      double ratio = print(hops, "millrace", ours) / print(hops, "streams", theirs);
      System.out.printf(Locale.ROOT, "  ratio %.2f%n", ratio);
    }
  }

  /** Gives the median of the 99th percentiles. */
  private static double print(int hops, String engine, List<Delays> runs) {
    Spread p99 = Spread.of(runs, Delays::p99);
    System.out.printf(
        "latency over %d hops, %s: p50 %s ms, p99 %s ms, verified%n",
        hops, engine, Spread.of(runs, Delays::median).show(0), p99.show(0));
    return p99.median();
  }
}
