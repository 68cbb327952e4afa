package dev.millrace.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.engine.local.LocalRun;
import dev.millrace.engine.local.RunOptions;
import dev.millrace.model.Answer;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.query.SnapshotQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs cases without a broker. With several partitions, tasks take turns in a random order.
 *
 * @param restart whether every operator is rebuilt from its stored state after each row
 */
public record LocalHost(int partitions, boolean restart, long seed) implements CaseHost {
  @Override
  public int capacity() {
    return 1;
  }

  @Override
  public long earliestMillis() {
    return Long.MIN_VALUE;
  }

  @Override
  public CaseRun open(Plan plan) {
    RunOptions options = partitions > 1 ? RunOptions.PLAIN.shuffledBy(seed) : RunOptions.PLAIN;
    return new Run(plan, restart ? options.restarting(RunOptions.Restarts.ALWAYS) : options);
  }

  @Override
  public void close() {}

  private static final class Run implements CaseRun {
    private final Map<String, List<Row>> published = new HashMap<>();
    private final LocalRun run;

    Run(Plan plan, RunOptions options) {
      run =
          new LocalRun(
              plan,
              options,
              (stream, row) -> published.computeIfAbsent(stream, s -> new ArrayList<>()).add(row));
    }

    @Override
    public void deliver(Backlog backlog) {
      for (Backlog.Entry entry : backlog.records()) {
        byte[] payload = entry.json().getBytes(UTF_8);
        Row row = entry.row();
        if (row == null) {
          run.reject(entry.input(), entry.partition(), entry.fault(), payload, entry.time());
        } else {
          run.offer(entry.input(), entry.partition(), row, payload);
        }
      }
      backlog.clock().ifPresent(run::heartbeat);
      run.settle();
    }

    @Override
    public Answer query(SnapshotQuery query) {
      return run.query(query);
    }

    @Override
    public List<Row> published(String stream) {
      return published.getOrDefault(stream, List.of());
    }

    @Override
    public void close() {
      run.close();
    }
  }
}
