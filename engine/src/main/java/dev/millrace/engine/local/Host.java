package dev.millrace.engine.local;

import dev.millrace.engine.task.Budget;
import dev.millrace.engine.task.ExchangeTask;
import dev.millrace.engine.task.InputTask;
import dev.millrace.engine.task.Relocation;
import dev.millrace.engine.task.Task;
import dev.millrace.engine.task.TaskSetup;
import dev.millrace.engine.time.HintBoard;
import dev.millrace.engine.time.Moment;
import dev.millrace.model.Micros;
import dev.millrace.state.store.ByteStore;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Stands for Kafka Streams around one task: its store, its unread records and its restarts. */
final class Host {
  private final TaskSetup setup;
  private final HintBoard hints;
  private final LongSupplier steadyClock;
  private final long deployedAt = wallClock();
  private final ArrayDeque<Consumer<InputTask>> records = new ArrayDeque<>();

  /** By sender, because only each sender's own frames are sure to keep their order. */
  private final Map<Integer, ArrayDeque<byte[]>> frames = new TreeMap<>();

  private Task task;
  private long nextOffset;
  private boolean ended;
  private @Nullable Moment cut;

  Host(TaskSetup setup, HintBoard hints, LongSupplier steadyClock) {
    this.setup = setup;
    this.hints = hints;
    this.steadyClock = steadyClock;
    Relocation relocation =
        new Relocation(setup.plan(), setup.stageIndex(), setup.store(), setup.handover());
    while (!relocation.isDone()) {
      relocation.step();
    }
    task = build();
  }

  static long wallClock() {
    return System.currentTimeMillis() * Micros.PER_MILLI;
  }

  Task task() {
    return task;
  }

  ByteStore store() {
    return setup.store();
  }

  long takeOffset() {
    return nextOffset++;
  }

  void seek(long offset) {
    nextOffset = Math.max(nextOffset, offset);
  }

  /** Says whether more records may come before the partition can be called read to its end. */
  void setEnded(boolean nowEnded) {
    ended = nowEnded;
  }

  boolean isEnded() {
    return ended;
  }

  void enqueue(Consumer<InputTask> record) {
    records.add(record);
  }

  void enqueue(int sender, byte[] frame) {
    frames.computeIfAbsent(sender, key -> new ArrayDeque<>()).add(frame);
  }

  boolean hasUnread() {
    return !records.isEmpty() || !frames.isEmpty();
  }

  /** Reads up to so many records or frames, and then advances. */
  void read(int most, RandomGenerator random, Budget budget) {
    if (task instanceof InputTask input) {
      input.begin(wallClock(), budget);
      for (int i = 0; i < most && !records.isEmpty(); i++) {
        records.remove().accept(input);
      }
    } else {
      for (int i = 0; i < most && !frames.isEmpty(); i++) {
        List<Integer> senders = new ArrayList<>(frames.keySet());
        Integer sender = senders.get(random.nextInt(senders.size()));
        frames.computeIfPresent(
            sender,
            (key, queue) -> {
              ((ExchangeTask) task).receive(queue.remove());
              return queue.isEmpty() ? null : queue;
            });
      }
    }
    task.advance(budget);
  }

  /** Lets an input partition hear of the others, and says whether its promise rose. */
  boolean consult() {
    if (!(task instanceof InputTask input)) {
      return false;
    }
    var before = input.hint().promise();
    if (cut != null) {
      input.cutAt(cut, steadyClock.getAsLong());
    }
    if (ended && records.isEmpty()) {
      // The wall clock of a simulation stands still, or a clock that runs would never rest.
      input.readToEnd(steadyClock.getAsLong(), deployedAt);
    }
    input.consult(steadyClock.getAsLong());
    return input.hint().promise().isAfter(before);
  }

  /** Freezes an input partition, and says where. */
  Moment freeze() {
    return task instanceof InputTask input ? input.freeze() : Moment.NONE;
  }

  void cutAt(Moment latest) {
    cut = latest;
  }

  /** Carries on the numbering of a partition that another plan has read. */
  void succeed(Host former) {
    nextOffset = former.nextOffset;
  }

  void restart() {
    task.save();
    task.close();
    task = build();
  }

  private Task build() {
    return setup.stage().feed() == null
        ? new ExchangeTask(setup)
        : new InputTask(setup, hints, deployedAt, steadyClock.getAsLong());
  }
}
