package dev.millrace.runtime.project;

import dev.millrace.engine.snapshot.Snapshots;
import dev.millrace.model.Answer;
import dev.millrace.model.Micros;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.query.SnapshotQuery;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.runtime.reads.ReadRequest;
import dev.millrace.runtime.report.ProjectMeters;
import dev.millrace.runtime.report.ProjectStatus;
import dev.millrace.runtime.report.ProjectStatus.State;
import dev.millrace.runtime.report.TaskReports;
import dev.millrace.runtime.streams.Application;
import dev.millrace.runtime.streams.LocalTasks;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A project's share of one node. It is started once: after a failure, close it and make another.
 * Its input, output and error topics must exist; it creates its internal ones.
 */
public final class KafkaProject implements AutoCloseable {
  private static final long WAIT_STEP_MILLIS = 10;

  private final Deployment deployment;
  private final RuntimeSettings settings;
  private final TaskReports reports;
  private final ProjectMeters meters;
  private final LocalTasks tasks = new LocalTasks();
  private volatile @Nullable Application application;
  private volatile boolean closed;

  public KafkaProject(Deployment deployment, RuntimeSettings settings, MeterRegistry registry) {
    this.deployment = deployment;
    this.settings = settings;
    reports = new TaskReports(deployment.plan());
    meters = new ProjectMeters(reports, registry);
  }

  /**
   * Returns once the threads are started. Throws TopicException if a topic does not fit the plan.
   */
  public void start() {
    prepared().start();
  }

  /** Whether to wait with {@link #start}, because a node has yet to leave the revision before. */
  public boolean isEarly() {
    return prepared().isEarly();
  }

  /** For a redeploy, and for ON ERROR STOP. */
  public LocalTasks tasks() {
    return tasks;
  }

  /** Adds a line to the status. */
  public void warn(String warning) {
    reports.warn(warning);
  }

  /** Answers the read of another node, or throws SnapshotException. */
  public byte[] answer(ReadRequest request) {
    return started().reads().answer(request);
  }

  /**
   * Once all tasks are at the cut, writes what the next plan starts from to a new topic.
   *
   * @return the number of parcels
   */
  public long handOver(Plan next, String topic) {
    return started().handOver(next, topic);
  }

  public ProjectStatus status() {
    Application running = application;
    if (running == null) {
      return reports.status(closed ? State.STOPPED : State.STARTING, null);
    }
    return reports.status(running.state(), running.failure());
  }

  /** Answers from committed state, or throws SnapshotException. */
  public Answer query(SnapshotQuery query) {

    return Snapshots.run(
        query,
        deployment.plan(),
        started().committedState(),
        settings.limits(),
        settings.databases(),
        Micros.of(Instant.now()));
  }

  /**
   * Waits until all that is in the input topics now has had all its committed effect, and says
   * whether that happened in time. All the project's tasks must run on this node.
   */
  public boolean awaitSettled(Duration patience) throws InterruptedException {
    BooleanSupplier settled = reports.settlement();
    long start = System.nanoTime();
    while (!settled.getAsBoolean()) {
      if (System.nanoTime() - start > patience.toNanos() || status().state() == State.FAILED) {
        return false;
      }
      Thread.sleep(WAIT_STEP_MILLIS);
    }
    return true;
  }

  /** Commits, stops and leaves the consumer group. */
  @Override
  public void close() {
    closed = true;
    meters.close();
    Application running = application;
    if (running != null) {
      running.close();
    }
  }

  /** Deletes the project's folder of state. The project must not be running. */
  public void deleteLocalState() {
    Application.deleteState(deployment, settings);
  }

  private Application prepared() {
    Application made =
        application != null ? application : new Application(deployment, settings, reports, tasks);
    application = made;
    return made;
  }

  private Application started() {
    return Objects.requireNonNull(application, "the project has not been started");
  }
}
