package dev.millrace.benchmarks.nexmark;

import dev.millrace.benchmarks.comparison.EngineName;
import dev.millrace.benchmarks.comparison.Job;
import dev.millrace.benchmarks.comparison.Query;
import dev.millrace.benchmarks.comparison.Resources;
import dev.millrace.benchmarks.comparison.Verifier;
import dev.millrace.benchmarks.nexmark.FinalRows.Digest;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** A Nexmark query, all of whose verified runs read the same events and must end alike. */
final class ComparedQuery implements Query {
  private static final Set<String> UPDATING =
      Set.of("q4", "q6", "q9", "q15", "q16", "q17", "q18", "q19");

  private static final Set<String> WITHOUT_BIDS = Set.of("q3", "q8");

  private static final String APPENDING =
      "'connector' = 'kafka', 'format' = 'json', 'json.timestamp-format.standard' = 'ISO-8601', ${writing}";

  private static final String UPSERTING =
      "'connector' = 'upsert-kafka', 'key.format' = 'json', 'value.format' = 'json',"
          + " 'value.json.timestamp-format.standard' = 'ISO-8601', ${writing}";

  private final String name;
  private final EventTopics topics;
  private final boolean timed;
  private final Set<EngineName> engines = EnumSet.noneOf(EngineName.class);
  private @Nullable Digest first;
  private boolean differed;

  /** If {@code timed}, Millrace reads no topic that Flink does not. */
  ComparedQuery(String name, EventTopics topics, boolean timed) {
    this.timed = timed;
    this.name = name;
    this.topics = topics;
  }

  static boolean readsBids(String name) {
    return !WITHOUT_BIDS.contains(name);
  }

  @Override
  public List<String> inputTopics() {
    return List.of(EventTopics.PEOPLE, EventTopics.AUCTIONS, EventTopics.BIDS, EventTopics.SIDE);
  }

  @Override
  public long milliOf(int row) {
    return topics.milliOf(row);
  }

  @Override
  public int mostRows(int loaded) {
    return readsBids(name) ? topics.withBids() : loaded;
  }

  @Override
  public Map<String, String> ccl() {
    Map<String, String> files =
        new HashMap<>((timed ? Queries.withoutUnusedInputs(name) : Queries.text(name)).files());
    files.put(MAIN, Objects.requireNonNull(files.remove(name + ".ccl")));
    return files;
  }

  @Override
  public String flinkSql() {
    return Resources.text("/nexmark/flink/tables.sql")
        + Resources.text("/nexmark/flink/" + name + ".sql")
            .replace("${appending}", APPENDING)
            .replace("${upserting}", UPSERTING);
  }

  @Override
  public Verifier verifier(Job job, EngineName engine) {
    FinalRows rows = new FinalRows(UPDATING.contains(name));
    return new Verifier() {
      @Override
      public void add(ConsumerRecord<byte[], byte[]> record) {
        rows.add(record.key(), record.value());
      }

      @Override
      public @Nullable String fault() {
        return compare(engine, rows.digest());
      }
    };
  }

  @Override
  public boolean hasReference() {
    return engines.size() > 1 && !differed;
  }

  /** What came of the comparison. */
  String outcome() {
    return hasReference() && first != null ? "the same " + first.rows() + " rows" : "DIFFERENT";
  }

  @Override
  public String toString() {
    return name;
  }

  private @Nullable String compare(EngineName engine, Digest digest) {
    engines.add(engine);
    first = Objects.requireNonNullElse(first, digest);
    if (digest.rows() > 0 && digest.equals(first)) {
      return null;
    }
    differed = true;
    return digest.rows() == 0
        ? "there are no rows"
        : "its " + digest.rows() + " final rows differ from the first run's " + first.rows();
  }
}
