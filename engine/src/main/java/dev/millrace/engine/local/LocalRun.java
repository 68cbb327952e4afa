package dev.millrace.engine.local;

import dev.millrace.engine.snapshot.CommittedState;
import dev.millrace.engine.snapshot.Snapshots;
import dev.millrace.engine.task.Counts;
import dev.millrace.engine.task.Handover;
import dev.millrace.engine.task.InputTask;
import dev.millrace.engine.task.PendingTimer;
import dev.millrace.engine.task.Seeds;
import dev.millrace.engine.task.TaskOutput;
import dev.millrace.engine.task.TaskSetup;
import dev.millrace.engine.time.HintBoard;
import dev.millrace.engine.time.Moment;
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
import dev.millrace.state.store.ByteRanges;
import dev.millrace.state.store.ByteStore;
import java.util.ArrayList;
import java.util.Comparator;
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

  private final RunListener listener;

  public LocalRun(Plan plan, RunOptions options, RunListener listener) {
    this(plan, options, listener, Handover.NONE, Map.of());
  }

  /** {@code former} has the tasks of the plan before, by their stage. */
  private LocalRun(
      Plan plan,
      RunOptions options,
      RunListener listener,
      Handover handover,
      Map<String, List<Host>> former) {
    this.listener = listener;
    this.plan = plan;
    this.options = options;
    scheduler = new Scheduler(plan, options);
    HintBoard hints = new HintBoard(plan);
    CacheBudget cache = new CacheBudget(options.cacheBytes());
    for (int stage = 0; stage < plan.stages().size(); stage++) {
      List<Host> tasks = new ArrayList<>();
      List<Host> before = former.getOrDefault(plan.stages().get(stage).id(), List.of());
      for (int task = 0; task < plan.stages().get(stage).tasks(); task++) {
        ByteStore store = task < before.size() ? before.get(task).store() : options.stores().get();
        TaskOutput output = new Output(scheduler.hosts().size(), listener);
        TaskSetup setup =
            new TaskSetup(
                plan,
                stage,
                task,
                store,
                cache,
                options.limits(),
                options.databases(),
                output,
                handover);
        Host host = new Host(setup, hints, scheduler::now);
        if (task < before.size()) {
          host.succeed(before.get(task));
        }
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
    Input declared = plan.program().inputs().get(input);
    if (declared.stopsOnError()) {
      settle();
      throw new StoppedException(
          "record %d of %s cannot be read, and the stream has ON ERROR = STOP: %s"
              .formatted(record.offset(), declared.name(), detail));
    }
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
    return Snapshots.run(query, plan, this::open, options.limits(), options.databases(), clock);
  }

  /**
   * Goes through a redeploy as a cluster does, with the records that are still unread arriving
   * during it. This run is closed, and the one that is given has its stores.
   */
  public LocalRun redeploy(Plan next) {
    scheduler.flowPartly();
    Moment cut =
        scheduler.hosts().stream().map(Host::freeze).max(Comparator.naturalOrder()).orElseThrow();
    scheduler.hosts().forEach(host -> host.cutAt(cut));
    settle();
    if (scheduler.hosts().stream()
        .anyMatch(host -> host.task().mark().compareTo(cut.start()) != 0)) {
      throw new IllegalStateException("a task has not stopped at the cut " + cut);
    }
    commit();
    close();
    List<byte[]> parcels = new ArrayList<>();
    Seeds.pack(plan, next, this::open, parcels::add);
    Map<String, List<Host>> former = new HashMap<>();
    plan.stages().forEach(stage -> former.put(stage.id(), stages.get(former.size())));
    return new LocalRun(next, options, listener, Handover.of(cut, parcels), former);
  }

  @Override
  public void close() {
    scheduler.hosts().forEach(host -> host.task().close());
  }

  private List<ByteRanges.Cursor> open(int stage, int task, List<CommittedState.Range> ranges) {
    ByteStore store = stages.get(stage).get(task).store();
    return ranges.stream().map(range -> store.scan(range.from(), range.to())).toList();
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
