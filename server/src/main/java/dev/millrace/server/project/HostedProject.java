package dev.millrace.server.project;

import dev.millrace.engine.snapshot.SnapshotException;
import dev.millrace.model.Answer;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.query.SnapshotQuery;
import dev.millrace.planner.format.PlanFormat;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.KafkaProject;
import dev.millrace.runtime.ProjectStatus;
import dev.millrace.runtime.ProjectStatus.State;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.server.adapter.ProjectAdapters;
import dev.millrace.server.catalog.Entry;
import dev.millrace.server.problem.Problem;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one project running on this node. It has a thread of its own, so a project that hangs or
 * fails, even while starting or stopping, holds up no other.
 */
public final class HostedProject {
  private static final Logger LOG = LoggerFactory.getLogger(HostedProject.class);
  private static final Duration LOOK_EVERY = Duration.ofMillis(100);
  private static final Duration FIRST_BACK_OFF = Duration.ofSeconds(1);
  private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(60);

  /**
   * How the project stands.
   *
   * @param failure why it last failed, until it runs again
   * @param counts from its latest run, or null before the first
   */
  public record Standing(
      State state, @Nullable String failure, int restarts, @Nullable ProjectStatus counts) {}

  private final Entry entry;
  private final ProjectTopics topics;
  private final ProjectAdapters adapters;
  private final RuntimeSettings settings;
  private final MeterRegistry meters;
  private final Thread thread;
  private final CountDownLatch stop = new CountDownLatch(1);
  private volatile @Nullable Plan plan;
  private volatile @Nullable KafkaProject running;
  private volatile Standing last = new Standing(State.STARTING, null, 0, null);

  HostedProject(
      Entry entry,
      ProjectTopics topics,
      ProjectAdapters adapters,
      RuntimeSettings settings,
      MeterRegistry meters) {
    this.entry = entry;
    this.topics = topics;
    this.adapters = adapters;
    this.settings = settings;
    this.meters = meters;
    thread = new Thread(this::keepRunning, "millrace-project-" + entry.name());
  }

  public ProjectAdapters adapters() {
    return adapters;
  }

  public Entry entry() {
    return entry;
  }

  /** The stored plan. Throws a Problem if this release cannot read it. */
  public Plan plan() {
    Plan read = plan;
    if (read == null) {
      try {
        read = PlanFormat.read(entry.plan());
      } catch (RuntimeException e) {
        String message = "the stored plan of %s cannot be read: %s";
        throw new Problem(Problem.Kind.CONFLICT, message.formatted(entry.name(), e.getMessage()));
      }
      plan = read;
    }
    return read;
  }

  public Standing standing() {
    KafkaProject project = running;
    Standing before = last;
    if (project == null) {
      return before;
    }
    ProjectStatus now = project.status();
    String failure = now.state() == State.STARTING ? before.failure() : now.failure();
    return new Standing(now.state(), failure, before.restarts(), now);
  }

  /** Waits while the project is starting, but no longer than {@code patience}. */
  public Standing awaitStarted(Duration patience) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    Standing standing = standing();
    while (standing.state() == State.STARTING && System.nanoTime() - deadline < 0) {
      Thread.sleep(20);
      standing = standing();
    }
    return standing;
  }

  /** Answers a snapshot query, waiting out a start or a restore for as long as a query may take. */
  public Answer query(SnapshotQuery query) throws InterruptedException {
    Duration patience = Duration.ofMillis(settings.limits().snapshotMillis());
    long deadline = System.nanoTime() + patience.toNanos();
    while (true) {
      Standing standing = awaitStarted(Duration.ofNanos(deadline - System.nanoTime()));
      KafkaProject project = running;
      if (standing.state() == State.STARTING) {
        throw new Problem(
            Problem.Kind.UNAVAILABLE, entry.name() + " is still starting; try again shortly");
      }
      if (standing.state() != State.RUNNING || project == null) {
        String why = Objects.requireNonNullElse(standing.failure(), "it has been stopped");
        throw new Problem(Problem.Kind.CONFLICT, entry.name() + " is not running: " + why);
      }
      try {
        return project.query(query);
      } catch (SnapshotException e) {
        if (!e.retryable() || System.nanoTime() - deadline > 0) {
          throw e;
        }
        Thread.sleep(LOOK_EVERY.toMillis());
      }
    }
  }

  void start() {
    thread.start();
  }

  void askToStop() {
    stop.countDown();
  }

  void awaitStopped() throws InterruptedException {
    thread.join();
  }

  private void keepRunning() {
    Duration backOff = FIRST_BACK_OFF;
    try {
      while (true) {
        long began = System.nanoTime();
        String failure = runOnce();
        if (failure == null) {
          return;
        }
        if (System.nanoTime() - began > LONGEST_BACK_OFF.toNanos()) {
          backOff = FIRST_BACK_OFF;
        }
        LOG.warn("{} failed, and restarts in {} s: {}", entry.name(), backOff.toSeconds(), failure);
        if (stop.await(backOff.toMillis(), TimeUnit.MILLISECONDS)) {
          return;
        }
        last = new Standing(State.STARTING, failure, last.restarts() + 1, last.counts());
        backOff =
            Duration.ofSeconds(Math.min(2 * backOff.toSeconds(), LONGEST_BACK_OFF.toSeconds()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      adapters.close();
      last = new Standing(State.STOPPED, null, last.restarts(), last.counts());
    }
  }

  /** Runs the project until it is told to stop, which gives null, or fails, which gives why. */
  private @Nullable String runOnce() throws InterruptedException {
    try (KafkaProject project = new KafkaProject(deployment(), settings, meters)) {
      topics.checkInputsExist(plan().program());
      adapters.start(plan().program(), entry.applicationId());
      project.start();
      running = project;
      LOG.info("Started {} as {}", entry.name(), entry.applicationId());
      while (!stop.await(LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS)) {
        Standing now = standing();
        if (now.state() == State.FAILED || now.state() == State.STOPPED) {
          return failed(Objects.requireNonNullElse(now.failure(), "it stopped by itself"), now);
        }
        last = now;
      }
      return null;
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      LOG.info("{} failed while starting or stopping", entry.name(), e);
      return failed(Problem.rootMessage(e), last);
    } finally {
      running = null;
    }
  }

  private String failed(String why, Standing latest) {
    last = new Standing(State.FAILED, why, latest.restarts(), latest.counts());
    running = null;
    return why;
  }

  private Deployment deployment() {
    return new Deployment(plan(), entry.applicationId(), Instant.parse(entry.deployedAt()));
  }
}
