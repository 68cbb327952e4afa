package dev.millrace.integration;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for what must happen. The patience only ends a test that has already failed. */
final class Eventually {
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private Eventually() {}

  static void await(String what, BooleanSupplier happened) throws InterruptedException {
    long start = System.nanoTime();
    while (!happened.getAsBoolean()) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new AssertionError("waited in vain for " + what);
      }
      Thread.sleep(20);
    }
  }
}
