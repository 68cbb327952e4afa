package dev.millrace.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cases.Backlog.Entry;
import dev.millrace.connectors.json.KeyEncoder;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Plan;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Spreads a case's records over partitions at random, except that those of one stream with the same
 * time, or the same PARTITIONED BY values, stay together. The first keeps the order in which they
 * are written, and the second keeps the stream's promise.
 */
final class Placement {
  /** A time or a key of one input. */
  private record Tie(int input, Object value) {}

  private final Plan plan;
  private final SplittableRandom random;

  /** Ties that share a record share a partition: each leads, step by step, to the same last one. */
  private final Map<Tie, Tie> leaders = new HashMap<>();

  private final Map<Tie, Integer> partitions = new HashMap<>();

  Placement(Plan plan, long seed) {
    this.plan = plan;
    random = new SplittableRandom(seed);
  }

  /** All records must be added before any is placed. */
  void add(Entry entry) {
    Input input = plan.program().inputs().get(entry.input());
    Row row = entry.row();
    if (row != null && !input.partitionedBy().isEmpty()) {
      byte[] key = new KeyEncoder(input.schema(), input.partitionedBy()).encode(row);
      Tie ofKey = leader(new Tie(entry.input(), new String(key, UTF_8)));
      Tie ofTime = leader(timeOf(entry));
      if (!ofKey.equals(ofTime)) {
        leaders.put(ofTime, ofKey);
      }
    }
  }

  int partitionOf(Entry entry) {
    int count = plan.stages().get(entry.input()).tasks();
    return partitions.computeIfAbsent(leader(timeOf(entry)), tie -> random.nextInt(count));
  }

  /** The rows of a REFERENCE stream have no time to order them by, so all count as simultaneous. */
  private Tie timeOf(Entry entry) {
    Input.Stamp stamp = plan.program().inputs().get(entry.input()).timing().stamp();
    return new Tie(entry.input(), stamp == Input.Stamp.NONE ? 0L : entry.time());
  }

  private Tie leader(Tie tie) {
    Tie last = tie;
    for (Tie next = leaders.get(last); next != null; next = leaders.get(last)) {
      last = next;
    }
    return last;
  }
}
