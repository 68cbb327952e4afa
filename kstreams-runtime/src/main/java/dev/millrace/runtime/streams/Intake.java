package dev.millrace.runtime.streams;

import dev.millrace.engine.task.Budget;
import dev.millrace.engine.task.Task;
import dev.millrace.engine.time.Hint;
import dev.millrace.engine.time.Moment;
import dev.millrace.runtime.Halt;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** How the records of a partition get into its task. The defaults suit an exchange. */
interface Intake {
  Task task();

  void read(List<ConsumerRecord<byte[], byte[]>> records, Budget budget);

  /** Called now and then, whether or not records come. */
  default void tick() {}

  /** Whether the task's mark moves all the time, so that a move is no reason to commit. */
  default boolean followsWallClock() {
    return false;
  }

  default @Nullable Hint hint() {
    return null;
  }

  /** Where the partition is frozen for a redeploy, if it is. */
  default @Nullable Moment frozenAt() {
    return null;
  }

  default @Nullable Halt halt() {
    return null;
  }

  default long lag() {
    return 0;
  }

  default void close() {}
}
