package dev.millrace.engine.over;

import dev.millrace.engine.aggregate.Accumulators;
import dev.millrace.engine.aggregate.Aggregation;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.PagedDeque;
import dev.millrace.state.StateOwner;

/** What a frame holds for one value of its PARTITION BY. */
final class Partition {
  final Accumulators totals;

  /** The aggregates' arguments, oldest first, each after its timestamp if the frame is a RANGE. */
  final PagedDeque rows;

  long arrivals;

  Partition(Accumulators totals, PagedDeque rows, long arrivals) {
    this.totals = totals;
    this.rows = rows;
    this.arrivals = arrivals;
  }

  static Codec<Partition> codec(Aggregation aggregation, StateOwner state) {
    return Codecs.of(
        (partition, out) -> {
          aggregation.write(partition.totals, out);
          partition.rows.write(out);
          out.writeCount(partition.arrivals);
        },
        in -> new Partition(aggregation.read(in), state.readDeque(in), in.readCount()),
        partition -> 32 + aggregation.heapBytes(partition.totals) + partition.rows.heapBytes());
  }
}
