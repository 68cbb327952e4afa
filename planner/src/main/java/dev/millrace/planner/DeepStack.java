package dev.millrace.planner;

import dev.millrace.parser.TextLimits;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * Runs the compiler on a stack that fits the deepest nesting allowed. Each level of the text costs
 * dozens of calls, and the caller's thread may have little stack left.
 */
final class DeepStack {
  private static final long BYTES_PER_LEVEL = 64 << 10;
  private static final long LEAST_BYTES = 2 << 20;

  private DeepStack() {}

  static <T> T run(TextLimits limits, Supplier<T> work) {
    long bytes = LEAST_BYTES + limits.nesting() * BYTES_PER_LEVEL;
    try {
      return CompletableFuture.supplyAsync(
              work, task -> new Thread(null, task, "millrace-compiler", bytes).start())
          .join();
    } catch (CompletionException failed) {
      throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
    }
  }
}
