package dev.millrace.runtime.streams;

import dev.millrace.model.Micros;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.report.SteadyClock;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A thread that keeps asking where this node's input partitions end, and runs the hint relay. The
 * consumer's own lag will not do: it is zero while fetched records still wait.
 */
final class InputWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(InputWatch.class);
  private static final long SHORTEST_PAUSE_MILLIS = 25;
  private static final long LONGEST_PAUSE_MILLIS = 100;

  /**
   * Where every input waits this long for stragglers, a look five times less often costs them
   * little.
   */
  private static final long LONG_DELAY_MILLIS = 120_000;

  private static final int REQUEST_TIMEOUT_MILLIS = 5_000;

  /** Every record that the partition held at that instant is before the offset. */
  record End(long offset, long steadyMicros, long wallMicros) {}

  private final Admin admin;
  private final HintRelay relay;
  private final BooleanSupplier assigned;
  private final long pauseMillis;
  private final Thread thread;
  private final CountDownLatch closing = new CountDownLatch(1);
  private final Map<TopicPartition, Integer> inputOf = new ConcurrentHashMap<>();
  private final Map<TopicPartition, End> ends = new ConcurrentHashMap<>();

  /** {@code assigned} says whether this node's share of the partitions is settled. */
  InputWatch(Deployment deployment, Admin admin, HintRelay relay, BooleanSupplier assigned) {
    this.admin = admin;
    this.relay = relay;
    this.assigned = assigned;
    long delay =
        deployment.plan().program().inputs().stream()
            .mapToLong(input -> Micros.toMillis(input.timing().maximumDelay()))
            .min()
            .orElse(0);
    pauseMillis =
        delay >= LONG_DELAY_MILLIS
            ? 5 * LONGEST_PAUSE_MILLIS
            : Math.max(SHORTEST_PAUSE_MILLIS, Math.min(LONGEST_PAUSE_MILLIS, delay / 2));
    thread = new Thread(this::run, deployment.applicationId() + "-input-watch");
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  void add(TopicPartition partition, int input) {
    inputOf.put(partition, input);
  }

  void remove(TopicPartition partition) {
    inputOf.remove(partition);
  }

  @Nullable End end(TopicPartition partition) {
    return ends.get(partition);
  }

  @Override
  public void close() {
    closing.countDown();
  }

  private void run() {
    try (relay) {
      while (!closing.await(pauseMillis, TimeUnit.MILLISECONDS)) {
        Map<TopicPartition, Integer> local = Map.copyOf(inputOf);
        try {
          lookUpEnds(local);
          relay.exchange(local, assigned.getAsBoolean());
        } catch (ExecutionException | KafkaException e) {
          // Promises only wait meanwhile. The stream threads report a broker that stays away.
          LOG.debug("Could not watch the inputs", e);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void lookUpEnds(Map<TopicPartition, Integer> local)
      throws InterruptedException, ExecutionException {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    local.keySet().forEach(partition -> request.put(partition, OffsetSpec.latest()));
    long steady = SteadyClock.micros();
    long wall = System.currentTimeMillis() * Micros.PER_MILLI;
    // Under READ_COMMITTED a partition behind a producer's open transaction would look idle.
    ListOffsetsResult result =
        admin.listOffsets(
            request,
            new ListOffsetsOptions(IsolationLevel.READ_UNCOMMITTED)
                .timeoutMs(REQUEST_TIMEOUT_MILLIS));
    result.all().get().forEach((p, end) -> ends.put(p, new End(end.offset(), steady, wall)));
  }
}
