package dev.millrace.server.status;

import dev.millrace.model.Micros;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.status.Diagnosis;
import dev.millrace.runtime.report.ProjectStatus.InputStatus;
import dev.millrace.runtime.report.Totals;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Answers "why is there no output?" in sentences, from the nearest cause to the furthest. */
final class Waiting {
  /** Of the statements that are silent, so many are named. The table has them all. */
  private static final int MOST_STATEMENTS = 5;

  private final Plan plan;
  private final Totals totals;
  private final List<Diagnosis.Node> nodes;
  private final List<String> sentences = new ArrayList<>();

  Waiting(Plan plan, Totals totals, List<Diagnosis.Node> nodes) {
    this.plan = plan;
    this.totals = totals;
    this.nodes = nodes;
  }

  List<String> sentences(List<Diagnosis.Statement> statements) {
    if (totals.tasks() < totals.plannedTasks()) {
      missingTasks();
      return sentences;
    }
    totals.inputs().forEach(this::input);
    Diagnosis.Partition held = totals.heldBy();
    if (held != null && totals.inputs().stream().anyMatch(in -> in.read() > in.rejected())) {
      clock(held, statements.stream().anyMatch(statement -> statement.timers() > 0));
    }
    statements.stream()
        .filter(statement -> statement.rowsIn() > 0 && statement.rowsOut() == 0)
        .limit(MOST_STATEMENTS)
        .forEach(this::silent);
    return sentences;
  }

  private void missingTasks() {
    boolean blind = nodes.stream().anyMatch(node -> node.state().equals(NodeReport.UNREACHABLE));
    say(
        "%d of %d tasks are not %s",
        totals.plannedTasks() - totals.tasks(),
        totals.plannedTasks(),
        blind ? "running, or are on a node that does not answer" : "running");
    for (Diagnosis.Node node : nodes) {
      long total = node.restoring().stream().mapToLong(Diagnosis.Restore::total).sum();
      long done = node.restoring().stream().mapToLong(Diagnosis.Restore::done).sum();
      if (total > 0) {
        say(
            "%s is restoring state from Kafka: %d%%, %,d of %,d records",
            node.node(), 100 * done / total, done, total);
      }
    }
  }

  private void input(InputStatus input) {
    if (input.lag() > 0) {
      say("%s is %,d records behind the end of %s", input.stream(), input.lag(), input.topic());
    } else if (input.read() == 0) {
      say("%s has had no record from %s", input.stream(), input.topic());
    } else if (input.read() == input.rejected()) {
      say("every record of %s was rejected", input.stream());
    }
  }

  private void clock(Diagnosis.Partition held, boolean timersSet) {
    String partition = "partition %d of %s".formatted(held.partition(), held.stream());
    Input.Timing timing = timing(held.stream());
    if (held.lag() > 0) {
      say("the clock waits for %s, which has %,d records left to read", partition, held.lag());
    } else if (held.promise() == null || isBehindARow(held.promise())) {
      say(
          "rows wait for %s, which may still get earlier ones: its OUT OF ORDER DELAY is %s, and its MAXIMUM DELAY %s",
          partition, interval(timing.outOfOrderDelay()), interval(timing.maximumDelay()));
    } else if (timersSet && !timing.clockRuns()) {
      say(
          "the clock stands at %s until %s has a later row or a heartbeat (`millrace produce --clock`)",
          held.promise(), held.stream());
    }
  }

  private boolean isBehindARow(String promise) {
    Instant newest = totals.newestRow();
    return newest != null && newest.isAfter(Instant.parse(promise));
  }

  private void silent(Diagnosis.Statement statement) {
    say(
        "%s has had %,d row%s in and none out; %s",
        statement.into(),
        statement.rowsIn(),
        statement.rowsIn() == 1 ? "" : "s",
        statement.nextTimer() != null
            ? "its next timer is for " + statement.nextTimer()
            : "no timer is set, so see its conditions");
  }

  private Input.Timing timing(String stream) {
    return plan.program().inputs().stream()
        .filter(input -> input.name().equals(stream))
        .findFirst()
        .orElseThrow()
        .timing();
  }

  private void say(String format, Object... values) {
    sentences.add(String.format(Locale.ROOT, format, values));
  }

  private static String interval(long micros) {
    return Duration.ofMillis(Micros.toMillis(micros))
        .toString()
        .substring("PT".length())
        .toLowerCase(Locale.ROOT);
  }
}
