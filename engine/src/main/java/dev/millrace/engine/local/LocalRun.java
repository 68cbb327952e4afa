package dev.millrace.engine.local;

import dev.millrace.engine.snapshot.Snapshots;
import dev.millrace.engine.task.Counts;
import dev.millrace.engine.task.InputTask;
import dev.millrace.engine.task.PendingTimer;
import dev.millrace.engine.task.TaskOutput;
import dev.millrace.engine.task.TaskSetup;
import dev.millrace.engine.time.HintBoard;
import dev.millrace.model.Answer;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.query.SnapshotQuery;
import dev.millrace.state.CacheBudget;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a plan without a broker, on one thread. Inputs are numbered as in the program. The records
 * up to a {@link #settle} are one backlog: none is late for having been offered after another
 * partition's.
 */
public final class LocalRun implements AutoCloseable {
  /** As a poll does, this many records are read together. */
  private static final int BATCH = 1024;

  private final Plan plan;
  private final RunOptions options;
  private final Scheduler scheduler;
  private final List<List<Host>> stages = new ArrayList<>();
  private final ByteWriter key = new ByteWriter();
  private int unread;

  public LocalRun(Plan plan, RunOptions options, RunListener listener) {
    this.plan = plan;
    this.options = options;
    scheduler = new Scheduler(plan, options);
    HintBoard hints = new HintBoard(plan);
    CacheBudget cache = new CacheBudget(options.cacheBytes());
    for (int stage = 0; stage < plan.stages().size(); stage++) {
      List<Host> tasks = new ArrayList<>();
      for (int task = 0; task < plan.stages().get(stage).tasks(); task++) {
        TaskOutput output = new Output(scheduler.hosts().size(), listener);
        TaskSetup setup =
            new TaskSetup(
                plan,
                stage,
                task,
                options.stores().get(),
                cache,
                options.limits(),
                options.databases(),
                output);
        Host host = new Host(setup, hints, scheduler::now);
        tasks.add(host);
        scheduler.add(host);
      }
      stages.add(tasks);
    }
  }

  /** A partition that keeps the promise of PARTITIONED BY, or else equal timestamps together. */
  public int partitionOf(int input, Row row) {
    int partitions = stages.get(input).size();
    if (partitions == 1) {
      return 0;
    }
    Input declared = plan.program().inputs().get(input);
    key.clear();
    if (declared.partitionedBy().isEmpty()) {
      key.writeLong(row.time());
    }
    for (int column : declared.partitionedBy()) {
      KeyCodec.write(row, column, declared.schema().column(column).type(), key);
    }
    return KeyCodec.taskOf(key, partitions);
  }

  /** Numbers a partition's next record, so that the error stream can point to a line of a file. */
  public void seek(int input, int partition, long offset) {
    stages.get(input).get(partition).seek(offset);
  }

  /** Adds a record that was read as a row, with its timestamp set. The run takes the row over. */
  public void offer(int input, int partition, Row row, byte @Nullable [] payload) {
    Host host = stages.get(input).get(partition);
    boolean given = plan.program().inputs().get(input).timing().stamp() == Input.Stamp.GIVEN;
    LocalRecord record =
        new LocalRecord(host.takeOffset(), given ? row.time() : Long.MAX_VALUE, payload);
    add(host, task -> task.offer(row, record));
  }

  /** Adds a record that could not be read. */
  public void reject(int input, int partition, String detail, byte @Nullable [] payload) {
    reject(input, partition, detail, payload, Long.MAX_VALUE);
  }

  /** Adds a record that could not be read, and whose own timestamp is known. */
  public void reject(
      int input, int partition, String detail, byte @Nullable [] payload, long time) {
    Host host = stages.get(input).get(partition);
    LocalRecord record = new LocalRecord(host.takeOffset(), time, payload);
    add(host, task -> task.unreadable(detail, record));
  }

  /** Adds a record without a value. */
  public void skip(int input, int partition) {
    Host host = stages.get(input).get(partition);
    host.takeOffset();
    add(host, InputTask::tombstone);
  }

  /** Says that an input has no more records, so that it no longer holds the others back. */
  public void finish(int input) {
    stages.get(input).forEach(host -> host.setEnded(true));
  }

  /** Adds a heartbeat to every input partition. */
  public void heartbeat(long time) {
    for (int input = 0; input < plan.program().inputs().size(); input++) {
      stages.get(input).forEach(host -> host.enqueue(task -> task.moveClock(time)));
    }
  }

  /** Reads the records so far and publishes what is certain, without ending the backlog. */
  public void flow() {
    unread = 0;
    scheduler.flow();
    scheduler.letTimePass();
  }

  /** Ends the backlog and lets all go quiet: the clock reaches the newest row or heartbeat. */
  public void settle() {
    List<Host> open = scheduler.hosts().stream().filter(host -> !host.isEnded()).toList();
    open.forEach(host -> host.setEnded(true));
    flow();
    open.forEach(host -> host.setEnded(false));
  }

  /** Settles, and moves the clock on until nothing but repeating ticks is left. */
  public void drain() {
    settle();
    while (true) {
      var next = pending().stream().filter(t -> !t.repeating()).mapToLong(PendingTimer::time).min();
      if (next.isEmpty()) {
        return;
      }
      heartbeat(next.getAsLong());
      settle();
    }
  }

  /** The timers that the clock has not reached. */
  public List<PendingTimer> pending() {
    return scheduler.hosts().stream().flatMap(h -> h.task().pendingTimers().stream()).toList();
  }

  /** What the tasks have counted, added up. */
  public Map<Counts.Key, Long> counts() {
    Map<Counts.Key, Long> total = new HashMap<>();
    for (Host host : scheduler.hosts()) {
      host.task().counts().current().forEach((name, count) -> total.merge(name, count, Long::sum));
    }
    return total;
  }

  /** Has every task write its state to its store. */
  public void commit() {
    scheduler.hosts().forEach(host -> host.task().save());
  }

  /** Settles, commits, and answers a snapshot query with NOW() as the clock. */
  public Answer query(SnapshotQuery query) {
    settle();
    commit();
    long clock = Math.max(0, stages.get(0).get(0).task().mark().time());
    return Snapshots.run(
        query,
        plan,
        (stage, task, ranges) ->
            ranges.stream()
                .map(range -> stages.get(stage).get(task).store().scan(range.from(), range.to()))
                .toList(),
        options.limits(),
        clock);
  }

  @Override
  public void close() {
    scheduler.hosts().forEach(host -> host.task().close());
  }

  private void add(Host host, Consumer<InputTask> record) {
    host.enqueue(record);
    if (++unread >= BATCH && !options.shuffled()) {
      flow();
    }
  }

  private final class Output implements TaskOutput {
    private final int sender;
    private final RunListener listener;

    Output(int sender, RunListener listener) {
      this.sender = sender;
      this.listener = listener;
    }

    @Override
    public void frame(int stage, int task, byte[] frame) {
      stages.get(stage).get(task).enqueue(sender, frame);
    }

    @Override
    public Writer writer(Operator.Sink sink) {
      String stream = sink.source().channel();
      return row -> {
        listener.row(stream, row);
        return null;
      };
    }

    @Override
    public void error(Row row) {
      listener.row(ErrorStream.NAME, row);
    }
  }
}
