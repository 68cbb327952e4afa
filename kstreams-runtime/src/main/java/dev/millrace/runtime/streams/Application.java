package dev.millrace.runtime.streams;

import dev.millrace.engine.snapshot.CommittedState;
import dev.millrace.engine.task.Seeds;
import dev.millrace.engine.time.HintBoard;
import dev.millrace.model.Micros;
import dev.millrace.model.plan.Plan;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.runtime.TopicException;
import dev.millrace.runtime.reads.ReadSessions;
import dev.millrace.runtime.report.ProjectStatus.State;
import dev.millrace.runtime.report.SteadyClock;
import dev.millrace.runtime.report.TaskReports;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The Kafka Streams application of one project, with the threads that look after it. */
public final class Application implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Application.class);
  private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(30);
  private static final Duration FAILED_PATIENCE = Duration.ofSeconds(5);
  private static final Duration ROUND = Duration.ofSeconds(1);

  /** After a rebalance, a dead node's transaction may still be open for about this long. */
  private static final long UNSETTLED_MICROS = 30 * Micros.PER_SECOND;

  private final Deployment deployment;
  private final RuntimeSettings settings;
  private final LocalTasks tasks;
  private final Failures failures;
  private final Admin admin;
  private final Membership membership;
  private final PartitionCounts partitions;
  private final KafkaStreams streams;
  private final InputWatch watch;
  private final CommittedState local;
  private final ReadSessions reads;
  private final CountDownLatch closing = new CountDownLatch(1);
  private volatile long rebalancedAt;

  public Application(
      Deployment deployment, RuntimeSettings settings, TaskReports reports, LocalTasks tasks) {
    this.deployment = deployment;
    this.settings = settings;
    this.tasks = tasks;
    failures = new Failures(deployment, settings, reports);
    StateFolder.arrange(deployment, settings);
    admin = Admin.create(settings.kafka());
    membership = new Membership(deployment, admin);
    partitions = new PartitionCounts(deployment, admin);
    try {
      partitions.check(tasks.isFreezing());
      partitions.growChangelogs();
      OutputTopics topics = OutputTopics.describe(admin, deployment.plan().program());
      HintBoard hints = new HintBoard(deployment.plan());
      HintRelay relay = new HintRelay(deployment, settings, admin, hints);
      watch = new InputWatch(deployment, admin, relay, () -> state() == State.RUNNING);
      streams =
          new KafkaStreams(
              new StageTopology(
                  new Shared(deployment, settings, topics, hints, watch, reports, tasks)),
              StreamsProperties.of(deployment, settings, topics),
              new Clients());
    } catch (RuntimeException e) {
      admin.close(Duration.ZERO);
      failures.fail(e);
      if (failures.stateIsSuspect()) {
        StateFolder.delete(deployment, settings);
      }
      throw e;
    }
    streams.setUncaughtExceptionHandler(failures);
    streams.setStateListener((now, before) -> rebalancedAt = SteadyClock.micros());
    reports.watch(streams);
    local = new CommittedStores(deployment.plan(), streams, tasks);
    reads = new ReadSessions(deployment.plan(), settings.limits(), local);
  }

  public static void deleteState(Deployment deployment, RuntimeSettings settings) {
    StateFolder.delete(deployment, settings);
  }

  /** Whether it would now share its group with a node that runs an earlier plan. */
  public boolean isEarly() {
    return deployment.plan().revision() > 1 && membership.hasEarlierRevision();
  }

  public void start() {
    watch.start();
    Thread caretaker = new Thread(this::takeCare, deployment.applicationId() + "-caretaker");
    caretaker.setDaemon(true);
    caretaker.start();
    try {
      streams.start();
    } catch (KafkaException e) {
      failures.fail(e);
    }
  }

  public State state() {
    if (failures.failure() != null) {
      return State.FAILED;
    }
    return switch (streams.state()) {
      case CREATED, REBALANCING -> State.STARTING;
      case RUNNING -> State.RUNNING;
      case PENDING_SHUTDOWN, NOT_RUNNING -> State.STOPPED;
      case PENDING_ERROR, ERROR -> State.FAILED;
    };
  }

  public @Nullable String failure() {
    return failures.failure();
  }

  /** Of all tasks, on whichever nodes. */
  public CommittedState committedState() {
    return new ClusterStores(deployment, streams, tasks, local, settings.neighbours());
  }

  public ReadSessions reads() {
    return reads;
  }

  /** Writes what the next plan starts from to a new topic, and says how many parcels that took. */
  public long handOver(Plan next, String topic) {
    return Parcels.write(
        topic,
        admin,
        settings,
        parcels -> Seeds.pack(deployment.plan(), next, committedState(), parcels));
  }

  @Override
  public void close() {
    closing.countDown();
    reads.close();
    // With no Kafka there is nothing to commit to, and the threads would only wait for it.
    Duration patience = membership.kafkaAnswers() ? CLOSE_PATIENCE : ROUND;
    if (failures.failure() != null
        && !failures.stateIsSuspect()
        && patience.equals(CLOSE_PATIENCE)) {
      // A thread may be waiting for a topic that has gone.
      patience = FAILED_PATIENCE;
    }
    streams.close(
        CloseOptions.timeout(patience)
            .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
    watch.close();
    admin.close(Duration.ZERO);
    if (failures.stateIsSuspect() && streams.state().hasCompletedShutdown()) {
      StateFolder.delete(deployment, settings);
    }
  }

  private void takeCare() {
    try {
      while (!closing.await(ROUND.toMillis(), TimeUnit.MILLISECONDS)) {
        reads.expire();
        try {
          partitions.check(tasks.isFreezing());
          if (state() == State.STARTING || SteadyClock.micros() - rebalancedAt < UNSETTLED_MICROS) {
            membership.abortOverdueTransactions(StreamsProperties.transactionTimeout(settings));
          }
        } catch (TopicException e) {
          failures.fail(e);
        } catch (KafkaException e) {
          LOG.debug("Could not look after {}", deployment.applicationId(), e);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
