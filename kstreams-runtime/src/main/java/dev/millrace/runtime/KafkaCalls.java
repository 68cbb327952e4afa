package dev.millrace.runtime;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;

/** Waits for Kafka's asynchronous calls, which time out by their client's settings. */
public final class KafkaCalls {
  private static final Duration PATIENCE = Duration.ofSeconds(60);
  private static final Duration PAUSE = Duration.ofMillis(50);

  private KafkaCalls() {}

  /** The result, or the call's own {@link KafkaException}. */
  public static <T> T await(Future<T> call) {
    try {
      return call.get();
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e);
    }
  }

  /** Repeats a call, for up to a minute, while it fails in a way that is known to pass. */
  public static void repeatWhile(Class<? extends KafkaException> passing, Runnable call) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (true) {
      try {
        call.run();
        return;
      } catch (KafkaException e) {
        if (!passing.isInstance(e) || System.nanoTime() - deadline > 0) {
          throw e;
        }
      }
      try {
        Thread.sleep(PAUSE.toMillis());
      } catch (InterruptedException e) {
        throw new InterruptException(e);
      }
    }
  }
}
