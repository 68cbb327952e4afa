package dev.millrace.runtime.streams;

import dev.millrace.engine.task.Budget;
import dev.millrace.engine.task.InputTask;
import dev.millrace.engine.task.TaskSetup;
import dev.millrace.engine.time.Hint;
import dev.millrace.model.Micros;
import dev.millrace.runtime.report.SteadyClock;
import dev.millrace.runtime.streams.InputWatch.End;
import java.util.List;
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

  InputIntake(Shared shared, TaskSetup setup, TopicPartition partition, BatchingConsumer consumer) {
    this.watch = shared.watch();
    this.partition = partition;
    this.consumer = consumer;
    long deployedAt = Micros.of(shared.deployment().deployedAt());
    task = new InputTask(setup, shared.hints(), deployedAt, SteadyClock.micros());
    reader = new RecordReader(setup, task, shared.settings().registry());
    clockRuns = setup.plan().program().inputs().stream().anyMatch(in -> in.timing().clockRuns());
    watch.add(partition, setup.stageIndex());
  }

  @Override
  public InputTask task() {
    return task;
  }

  @Override
  public void read(List<ConsumerRecord<byte[], byte[]>> records, Budget budget) {
    task.begin(System.currentTimeMillis() * Micros.PER_MILLI, budget);
    for (ConsumerRecord<byte[], byte[]> record : records) {
      reader.read(record);
    }
  }

  @Override
  public void tick() {
    End latest = watch.end(partition);
    long taken = consumer.takenUpTo(partition);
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
