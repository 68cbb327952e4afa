package dev.millrace.engine.aggregate;

import org.jspecify.annotations.Nullable;

/** The state of one group. Only the {@link Aggregation} that made it knows what it means. */
public final class Accumulators {
  long rows;

  /** The state of fixed size, such as counts and sums. */
  final long[] words;

  /** The state that can grow. Most groups have none, and so no array. */
  @Nullable Object @Nullable [] parts;

  Accumulators(int wordCount) {
    words = new long[wordCount];
  }

  /** How many rows it holds, whatever their values and FILTERs. */
  public long rows() {
    return rows;
  }
}
