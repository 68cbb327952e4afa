package dev.millrace.runtime.streams;

import dev.millrace.engine.task.Bookmark;
import dev.millrace.engine.task.Budget;
import dev.millrace.engine.task.InputTask;
import dev.millrace.engine.task.TaskSetup;
import dev.millrace.engine.time.Hint;
import dev.millrace.engine.time.Moment;
import dev.millrace.model.Micros;
import dev.millrace.model.plan.Input;
import dev.millrace.runtime.Halt;
import dev.millrace.runtime.RecordPlace;
import dev.millrace.runtime.report.SteadyClock;
import dev.millrace.runtime.streams.InputWatch.End;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Hands the records of an input partition to its task, and tells it when they have run out. */
final class InputIntake implements Intake {
  private final InputWatch watch;
  private final TopicPartition partition;
  private final BatchingConsumer consumer;
  private final InputTask task;
  private final RecordReader reader;
  private final boolean clockRuns;

  /** An end that has not been reached. Under steady input the latest one never is. */
  private @Nullable End awaited;

  private long lag;

  /** For rows that may still be waiting when a redeploy adds readers of other columns. */
  private final RecordReader wholeReader;

  private final LocalTasks orders;
  private final Input input;
  private final Set<Long> skipped;
  private @Nullable Halt halt;

  InputIntake(
      Shared shared,
      TaskSetup setup,
      TopicPartition partition,
      BatchingConsumer consumer,
      boolean isNew) {
    this.watch = shared.watch();
    this.partition = partition;
    this.consumer = consumer;
    long deployedAt = Micros.of(shared.deployment().deployedAt());
    task = new InputTask(setup, shared.hints(), deployedAt, SteadyClock.micros());
    orders = shared.tasks();
    input = setup.plan().program().inputs().get(setup.stageIndex());
    wholeReader = new RecordReader(setup.feedingAllColumns(), task, shared.settings().registry());
    reader =
        input.timing().outOfOrderDelay() > 0
            ? wholeReader
            : new RecordReader(setup, task, shared.settings().registry());
    skipped =
        shared.deployment().skipped().stream()
            .filter(place -> place.isIn(partition))
            .map(RecordPlace::offset)
            .collect(Collectors.toSet());
    if (isNew) {
      shared.deployment().beginning().offsets().stream()
          .filter(place -> place.isIn(partition))
          .forEach(place -> task.bookmark().set(place.offset()));
    }
    if (task.bookmark().offset() != Bookmark.NONE) {
      consumer.seek(partition, task.bookmark().offset());
    }
    clockRuns = setup.plan().program().inputs().stream().anyMatch(in -> in.timing().clockRuns());
    watch.add(partition, setup.stageIndex());
  }

  @Override
  public InputTask task() {
    return task;
  }

  @Override
  public void read(List<ConsumerRecord<byte[], byte[]>> records, Budget budget) {
    if (halt != null) {
      return;
    }
    RecordReader chosen = task.isFrozen() ? wholeReader : reader;
    boolean skips = !skipped.isEmpty();
    task.begin(System.currentTimeMillis() * Micros.PER_MILLI, budget);
    for (ConsumerRecord<byte[], byte[]> record : records) {
      String fault = chosen.read(record, skips && skipped.contains(record.offset()));
      if (fault != null) {
        halt =
            new Halt(
                input.name(),
                new RecordPlace(partition.topic(), partition.partition(), record.offset()),
                fault);
        task.haltAt(record.offset());
        break;
      }
    }
    consumer.setParked(partition, halt != null || task.needsNoRecords());
  }

  @Override
  public void tick() {
    if (orders.isFreezing()) {
      task.freeze();
      Moment cut = orders.cut();
      if (cut != null) {
        task.cutAt(cut, SteadyClock.micros());
      }
    }
    End latest = watch.end(partition);
    long taken = halt != null ? halt.place().offset() : consumer.takenUpTo(partition);
    if (latest != null && taken >= 0) {
      lag = Math.max(0, latest.offset() - taken);
      End reached = lag == 0 ? latest : awaited;
      if (reached != null && taken >= reached.offset()) {
        task.readToEnd(reached.steadyMicros(), reached.wallMicros());
        awaited = null;
      }
      if (awaited == null && lag > 0) {
        awaited = latest;
      }
    }
    task.consult(SteadyClock.micros());
    consumer.setParked(partition, halt != null || task.needsNoRecords());
  }

  @Override
  public @Nullable Moment frozenAt() {
    return task.isFrozen() ? task.freeze() : null;
  }

  @Override
  public @Nullable Halt halt() {
    return halt;
  }

  @Override
  public boolean followsWallClock() {
    return clockRuns;
  }

  @Override
  public Hint hint() {
    return task.hint();
  }

  @Override
  public long lag() {
    return lag;
  }

  @Override
  public void close() {
    watch.remove(partition);
  }
}
