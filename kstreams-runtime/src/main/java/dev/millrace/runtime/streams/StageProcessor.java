package dev.millrace.runtime.streams;

import dev.millrace.engine.order.Position;
import dev.millrace.engine.task.Budget;
import dev.millrace.engine.task.Counts;
import dev.millrace.engine.task.Relocation;
import dev.millrace.engine.task.Task;
import dev.millrace.engine.task.TaskSetup;
import dev.millrace.model.Micros;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Stage;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.TopicException;
import dev.millrace.runtime.report.SteadyClock;
import dev.millrace.runtime.report.StoreGauges;
import dev.millrace.runtime.report.TaskReport;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * Hosts one task: gives it its records and time to work, saves it in each transaction, and asks for
 * commits. Kafka Streams reuses a processor after a recovery, so all that belongs to one life of
 * the task is in a {@link Life}.
 */
final class StageProcessor implements Processor<byte[], byte[], byte[], byte[]> {
  static final Duration TICK = Duration.ofMillis(10);

  /** Long enough for a whole poll as a rule, so that rows seldom have to wait in the store. */
  private static final long BATCH_SLICE_MICROS = 400_000;

  private static final long TICK_SLICE_MICROS = 100_000;

  /** Past this age of a transaction, tasks take a few steps each and let the commit come. */
  private static final long OVERDUE_MICROS = 2_000_000;

  private final Shared shared;
  private final int stageIndex;
  private final Stage stage;
  private @Nullable Life life;
  private Runnable ending = () -> {};

  StageProcessor(Shared shared, int stageIndex) {
    this.shared = shared;
    this.stageIndex = stageIndex;
    stage = shared.deployment().plan().stages().get(stageIndex);
  }

  @Override
  public void init(ProcessorContext<byte[], byte[]> context) {
    int task = context.taskId().partition();
    TopicPartition partition = new TopicPartition(shared.deployment().topicOf(stageIndex), task);
    BatchingConsumer consumer = BatchingConsumer.ofThread();
    consumer.setParked(partition, true);
    ending = () -> consumer.forget(partition);
    // A partition that the topic has gained stays parked: the next revision reads it from its
    // beginning.
    if (task < stage.tasks()) {
      Parcels parcels = new Parcels(shared.deployment().beginning(), shared.settings());
      Runnable begin =
          () -> {
            life = new Life(context, partition, parcels);
            ending = life::end;
          };
      ending =
          () -> {
            parcels.close();
            consumer.forget(partition);
          };
      relocateThen(begin, context, parcels);
    }
  }

  private void relocateThen(
      Runnable begin, ProcessorContext<byte[], byte[]> context, Parcels parcels) {
    StreamsStore store = new StreamsStore(context.getStateStore(Deployment.storeName(stage)));
    Relocation relocation = new Relocation(shared.deployment().plan(), stageIndex, store, parcels);
    if (relocation.isDone()) {
      begin.run();
      return;
    }
    context.schedule(
        TICK,
        PunctuationType.WALL_CLOCK_TIME,
        time -> {
          long until = SteadyClock.micros() + TICK_SLICE_MICROS;
          while (!relocation.isDone() && SteadyClock.micros() < until) {
            relocation.step();
          }
          if (relocation.isDone() && life == null) {
            begin.run();
          }
        });
  }

  @Override
  public void process(Record<byte[], byte[]> standIn) {
    Objects.requireNonNull(life).process();
  }

  @Override
  public void close() {
    ending.run();
    ending = () -> {};
    life = null;
  }

  private final class Life {
    private final ProcessorContext<byte[], byte[]> context;
    private final TopicPartition partition;
    private final BatchingConsumer consumer = BatchingConsumer.ofThread();
    private final TimeSlice slice = new TimeSlice();
    private final TransactionWriter writer;
    private final StreamsStore store;
    private final StoreGauges gauges;
    private final CommitHook hook;
    private final Intake intake;
    private final Task task;
    private final Parcels parcels;

    /** As of the transaction that was last ended. */
    private LocalTasks.Facts facts;

    private long committedAt = SteadyClock.micros();
    private Position committedMark;
    private Map<Counts.Key, Long> committedCounts;

    /** Whether the task has read or done anything that is not yet committed. */
    private boolean touched;

    /** Set while the task works, and left set if it throws: its heap is then half changed. */
    private boolean broken;

    /** The report of the transaction that was last ended; posted once that has succeeded. */
    private @Nullable TaskReport unposted;

    Life(ProcessorContext<byte[], byte[]> context, TopicPartition partition, Parcels parcels) {
      this.context = context;
      this.partition = partition;
      consumer.forget(partition);
      Deployment deployment = shared.deployment();
      writer = new TransactionWriter(context, stage.id());
      store = new StreamsStore(context.getStateStore(Deployment.storeName(stage)));
      gauges = new StoreGauges(context);
      requireWholeStore();
      this.parcels = parcels;
      TaskSetup setup =
          new TaskSetup(
              deployment.plan(),
              stageIndex,
              partition.partition(),
              store,
              shared.settings().cache(),
              shared.settings().limits(),
              shared.settings().databases(),
              new KafkaOutput(shared, partition.partition(), writer),
              parcels);
      intake =
          stage.feed() != null
              ? new InputIntake(shared, setup, partition, consumer, store.isNew())
              : new ExchangeIntake(setup);
      task = intake.task();
      committedMark = task.mark();
      committedCounts = task.counts().current();
      hook = CommitHook.of(stage, context);
      hook.beforeCommit(context, this::save);
      context.schedule(TICK, PunctuationType.WALL_CLOCK_TIME, time -> tick());
      facts = facts();
      shared.tasks().post(stageIndex, partition.partition(), facts);
      shared.reports().started();
      shared.reports().post(partition.partition(), report());
    }

    void process() {
      Budget budget = begin(BATCH_SLICE_MICROS);
      touched = true;
      intake.read(
          consumer.take(partition, context.recordMetadata().orElseThrow().offset()), budget);
      finish(budget);
    }

    void tick() {
      Budget budget = begin(TICK_SLICE_MICROS);
      intake.tick();
      touched |= task.hasWork() || (facts.frozenAt() == null && intake.frozenAt() != null);
      finish(budget);
    }

    void end() {
      shared.tasks().remove(stageIndex, partition.partition());
      parcels.close();
      hook.detach();
      consumer.forget(partition);
      intake.close();
      task.close();
      shared.reports().stopped(stageIndex, partition.partition());
    }

    private Budget begin(long sliceMicros) {
      // Kafka Streams ends a task whose commit fails, so to be called again is to have committed.
      if (unposted != null) {
        shared.reports().post(partition.partition(), unposted);
        shared.tasks().post(stageIndex, partition.partition(), facts);
        unposted = null;
      }
      broken = true;
      long now = SteadyClock.micros();
      return slice.until(now - committedAt > OVERDUE_MICROS ? now : now + sliceMicros);
    }

    private void finish(Budget budget) {
      task.advance(budget);
      // An exchange is never held: the marks of a slow sender are in the same partition.
      consumer.setBusy(
          partition, task.hasWork() && !task.isHeld(), task.hasWork() && stage.feed() != null);
      long now = SteadyClock.micros();
      long interval = shared.settings().commitInterval().toMillis() * Micros.PER_MILLI;
      if (task.wantsCommit()
          || (now - committedAt >= interval && !consumer.isBehind(now) && hasNews())) {
        context.commit();
      }
      broken = false;
    }

    private boolean hasNews() {
      task.send();
      if (touched || writer.isUsed()) {
        return true;
      }
      if (!intake.followsWallClock() && task.mark().compareTo(committedMark) != 0) {
        return true;
      }
      // Nothing is uncommitted, so what is known of the partition's end needs no commit either.
      if (!intake.followsWallClock()) {
        shared.reports().post(partition.partition(), report());
      }
      return false;
    }

    private void save() {
      if (broken) {
        throw new IllegalStateException("a task that has failed cannot commit");
      }
      task.save();
      store.endCommit();
      writer.committing();
      touched = false;
      committedAt = SteadyClock.micros();
      committedMark = task.mark();
      committedCounts = task.counts().current();
      facts = facts();
      unposted = report();
    }

    private LocalTasks.Facts facts() {
      return new LocalTasks.Facts(task.mark(), task.isWhole(), intake.frozenAt(), intake.halt());
    }

    /** State that is restored from a changelog which was once deleted would give wrong rows. */
    private void requireWholeStore() {
      Plan plan = shared.deployment().plan();
      int since = plan.lineage().since(stage.id());
      // An input that is added again may find the offsets of its earlier life.
      boolean mayBeNew = since > 1 && since == plan.revision();
      if (store.lacksItsBeginning() || (store.isNew() && !mayBeNew && hasCommitted())) {
        throw new TopicException(
            "the topic %s has been deleted or cut short, and the state that it held is lost; drop the project and deploy it again"
                .formatted(shared.deployment().changelog(stage.id())));
      }
    }

    /** Kafka Streams commits offsets with metadata, and {@code deploy --from} without. */
    private boolean hasCommitted() {
      OffsetAndMetadata committed = consumer.committed(Set.of(partition)).get(partition);
      return committed != null && !committed.metadata().isEmpty();
    }

    private TaskReport report() {
      return new TaskReport(
          stageIndex,
          task.mark(),
          committedCounts,
          intake.hint(),
          intake.lag(),
          task.pendingTimers(),
          gauges.read());
    }
  }
}
