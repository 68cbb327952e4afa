package dev.millrace.server.project;

import dev.millrace.engine.snapshot.SnapshotException;
import dev.millrace.model.Answer;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.SnapshotQuery;
import dev.millrace.planner.format.PlanFormat;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.Halt;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.RecordPlace;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.runtime.project.KafkaProject;
import dev.millrace.runtime.reads.ReadRequest;
import dev.millrace.runtime.report.ProjectStatus;
import dev.millrace.runtime.report.ProjectStatus.State;
import dev.millrace.server.adapter.ProjectAdapters;
import dev.millrace.server.catalog.Catalog;
import dev.millrace.server.catalog.Entry;
import dev.millrace.server.catalog.Orders;
import dev.millrace.server.problem.Problem;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one project running on this node, as the catalog orders. It has a thread of its own, so a
 * project that hangs or fails, even while starting or stopping, holds up no other.
 */
public final class HostedProject {
  private static final Logger LOG = LoggerFactory.getLogger(HostedProject.class);
  private static final Duration LOOK_EVERY = Duration.ofMillis(100);
  private static final Duration FIRST_BACK_OFF = Duration.ofSeconds(1);
  private static final Duration LONGEST_BACK_OFF = Duration.ofSeconds(60);

  /** Lets the results of the rows before an unreadable record pass the exchanges. */
  private static final Duration HALT_GRACE = Duration.ofSeconds(2);

  /**
   * How the project stands.
   *
   * @param failure why it last failed, until it runs again; or the record that has stopped it
   * @param counts from its latest run, or null before the first
   */
  public record Standing(
      State state, @Nullable String failure, int restarts, @Nullable ProjectStatus counts) {}

  /** One start of the project, and the orders under which it began. */
  private record Life(Orders orders, Plan plan, KafkaProject project) {}

  private record ReadPlan(int revision, Plan plan) {}

  private final Catalog catalog;
  private final ProjectTopics topics;
  private final ProjectAdapters adapters;
  private final RuntimeSettings settings;
  private final MeterRegistry meters;
  private final Thread thread;
  private volatile Orders orders;
  private volatile boolean ending;
  private volatile @Nullable ReadPlan plan;
  private volatile @Nullable Life life;
  private volatile Standing last = new Standing(State.STARTING, null, 0, null);

  /** The orders under which {@link #last} was so. */
  private volatile Orders lastOrders;

  HostedProject(
      Orders orders,
      Catalog catalog,
      ProjectTopics topics,
      ProjectAdapters adapters,
      RuntimeSettings settings,
      MeterRegistry meters) {
    this.orders = orders;
    this.catalog = catalog;
    this.topics = topics;
    this.adapters = adapters;
    this.settings = settings;
    this.meters = meters;
    lastOrders = orders;
    thread = new Thread(this::keepRunning, "millrace-project-" + orders.entry().name());
  }

  /** With the text and the plan of the present revision. */
  public Entry entry() {
    return orders.entry();
  }

  public Orders orders() {
    return orders;
  }

  public ProjectAdapters adapters() {
    return adapters;
  }

  /** The stored plan. Throws a Problem if this release cannot read it. */
  public Plan plan() {
    return planOf(orders);
  }

  /** During a redeploy it counts as starting. */
  public Standing standing() {
    Orders now = orders;
    Life running = life;
    Standing before = last;
    if (running == null) {
      return asksTheSame(now, lastOrders)
          ? before
          : new Standing(State.STARTING, null, before.restarts(), null);
    }
    if (running.orders().revision() != now.revision()) {
      return new Standing(State.STARTING, null, before.restarts(), null);
    }
    ProjectStatus status = running.project().status();
    State state =
        status.state() == State.RUNNING && now.pending() != null ? State.STARTING : status.state();
    return new Standing(
        state,
        state == State.STARTING ? before.failure() : status.failure(),
        before.restarts(),
        status);
  }

  /** Waits while the project is starting, but no longer than {@code patience}. */
  public Standing awaitStarted(Duration patience) throws InterruptedException {
    return awaitWhile(state -> state == State.STARTING, patience);
  }

  /**
   * Answers a snapshot query. It waits out a start, a rebalance or a redeploy for as long as a
   * query may take, and so may compile the query for more than one plan.
   */
  public Answer query(Function<Program, SnapshotQuery> compiler) throws InterruptedException {
    long deadline =
        System.nanoTime() + Duration.ofMillis(settings.limits().snapshotMillis()).toNanos();
    while (true) {
      Life running = life;
      SnapshotQuery query = compiler.apply((running != null ? running.plan() : plan()).program());
      String obstacle = "it is still starting";
      try {
        if (running != null) {
          return running.project().query(query);
        }
      } catch (SnapshotException e) {
        if (!e.retryable()) {
          throw e;
        }
        obstacle = String.valueOf(e.getMessage());
      }
      Standing standing = standing();
      if (standing.state() == State.FAILED || standing.state() == State.STOPPED) {
        String why = Objects.requireNonNullElse(standing.failure(), "it has been stopped");
        throw new Problem(Problem.Kind.CONFLICT, entry().name() + " is not running: " + why);
      }
      if (System.nanoTime() - deadline > 0) {
        throw new Problem(
            Problem.Kind.UNAVAILABLE,
            "%s has no whole answer just now, so try again: %s"
                .formatted(entry().name(), obstacle));
      }
      Thread.sleep(LOOK_EVERY.toMillis());
    }
  }

  byte[] answer(ReadRequest request) {
    Life running = life;
    if (running == null) {
      throw new SnapshotException("the project does not run on " + settings.nodeId(), true);
    }
    return running.project().answer(request);
  }

  Standing awaitWhile(Predicate<State> passing, Duration patience) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    Standing standing = standing();
    while (passing.test(standing.state()) && System.nanoTime() - deadline < 0) {
      Thread.sleep(20);
      standing = standing();
    }
    return standing;
  }

  void start() {
    thread.start();
  }

  synchronized void order(Orders latest) {
    if (!latest.equals(orders)) {
      orders = latest;
      notifyAll();
    }
  }

  synchronized void askToStop() {
    ending = true;
    notifyAll();
  }

  void awaitStopped() throws InterruptedException {
    thread.join();
  }

  private void keepRunning() {
    Duration backOff = FIRST_BACK_OFF;
    try {
      while (!ending) {
        Orders began = orders;
        long beganAt = System.nanoTime();
        if (began.isStopped()) {
          adapters.close();
          note(began, State.STOPPED, describe(began), 0);
          awaitOrders(now -> !asksTheSame(now, began), LONGEST_BACK_OFF);
          continue;
        }
        String failure = runOnce(began);
        if (failure == null) {
          backOff = FIRST_BACK_OFF;
          continue;
        }
        backOff =
            System.nanoTime() - beganAt > LONGEST_BACK_OFF.toNanos() ? FIRST_BACK_OFF : backOff;
        LOG.warn(
            "{} failed, and restarts in {} s: {}", entry().name(), backOff.toSeconds(), failure);
        Orders failedUnder = lastOrders;
        awaitOrders(now -> !asksTheSame(now, failedUnder), backOff);
        note(orders, State.STARTING, failure, 1);
        backOff =
            Duration.ofSeconds(Math.min(2 * backOff.toSeconds(), LONGEST_BACK_OFF.toSeconds()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      adapters.close();
      note(orders, State.STOPPED, null, 0);
    }
  }

  /**
   * Runs the project until it is to end or has other orders, which gives null, or fails, which
   * gives why.
   */
  private @Nullable String runOnce(Orders began) throws InterruptedException {
    if (last.state() == State.STOPPED || began.revision() != lastOrders.revision()) {
      last = new Standing(State.STARTING, null, last.restarts(), null);
    }
    lastOrders = began;
    try {
      Deployment deployment =
          new Deployment(
              planOf(began),
              began.entry().applicationId(),
              Instant.parse(began.entry().deployedAt()),
              began.beginning(),
              began.run().skipped());
      try (KafkaProject project = new KafkaProject(deployment, settings, meters)) {
        try {
          return run(
              new Life(began, deployment.plan(), project),
              new Changeover(catalog, topics, adapters, deployment, project));
        } finally {
          life = null;
        }
      }
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      LOG.info("{} failed while starting or stopping", entry().name(), e);
      return failed(began, Problem.rootMessage(e));
    } finally {
      if (orders.revision() != began.revision()) {
        adapters.close();
      }
    }
  }

  private @Nullable String run(Life run, Changeover changeover) throws InterruptedException {
    Orders began = run.orders();
    KafkaProject project = run.project();
    Predicate<Orders> over =
        now ->
            ending
                || now.revision() != began.revision()
                || now.isStopped()
                || !now.run().equals(began.run());
    topics.checkInputsExist(run.plan().program());
    if (began.pending() != null) {
      project.tasks().cutAt(began.cut(run.plan()));
    }
    while (project.isEarly()) {
      if (over.test(awaitOrders(over, LOOK_EVERY))) {
        return null;
      }
    }
    adapters.start(run.plan().program(), began.entry().applicationId());
    project.start();
    life = run;
    LOG.info(
        "Started revision {} of {} as {}",
        began.revision(),
        entry().name(),
        entry().applicationId());
    if (!began.obsolete().isEmpty()) {
      changeover.tidy(began);
    }
    for (Orders now = orders; !over.test(now); now = awaitOrders(over, LOOK_EVERY)) {
      Standing standing = standing();
      if (standing.state() == State.FAILED || standing.state() == State.STOPPED) {
        return failed(now, Objects.requireNonNullElse(standing.failure(), "it stopped by itself"));
      }
      last = standing;
      if (now.pending() != null) {
        project.warn("a redeploy is under way: every partition is being read up to the same time");
        changeover.step(now, now.pending());
      } else if (project.tasks().halt().isPresent()) {
        stopAt(project.tasks().halt().orElseThrow(), over);
      }
    }
    last = new Standing(State.STARTING, null, last.restarts(), last.counts());
    return null;
  }

  private void stopAt(Halt halt, Predicate<Orders> over) throws InterruptedException {
    Orders now = awaitOrders(over, HALT_GRACE);
    if (!over.test(now) && now.pending() == null) {
      catalog.note(now.entry(), List.of(now.run().stop(halt)));
    }
  }

  /** Gives the latest orders, once they are as wanted, the project is to end, or the time is up. */
  private synchronized Orders awaitOrders(Predicate<Orders> wanted, Duration patience)
      throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!ending && !wanted.test(orders) && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    return orders;
  }

  private String failed(Orders under, String why) {
    note(under, State.FAILED, why, 0);
    return why;
  }

  private void note(Orders under, State state, @Nullable String why, int restarts) {
    ProjectStatus counts = under.revision() == lastOrders.revision() ? last.counts() : null;
    last = new Standing(state, why, last.restarts() + restarts, counts);
    lastOrders = under;
  }

  private static boolean asksTheSame(Orders one, Orders other) {
    return one.revision() == other.revision()
        && one.run().equals(other.run())
        && Objects.equals(one.pending(), other.pending());
  }

  private static @Nullable String describe(Orders stopped) {
    Halt halt = stopped.run().halt();
    if (halt == null) {
      return null;
    }
    RecordPlace place = halt.place();
    return "%s has ON ERROR = STOP, and the record at %d:%d of %s cannot be read: %s; `millrace start %s --skip` sends it to the error stream"
        .formatted(
            halt.stream(),
            place.partition(),
            place.offset(),
            place.topic(),
            halt.detail(),
            stopped.entry().name());
  }

  private Plan planOf(Orders given) {
    ReadPlan read = plan;
    if (read == null || read.revision() != given.revision()) {
      try {
        read = new ReadPlan(given.revision(), PlanFormat.read(given.entry().plan()));
      } catch (RuntimeException e) {
        throw new Problem(
            Problem.Kind.CONFLICT,
            "the stored plan of %s cannot be read: %s".formatted(entry().name(), e.getMessage()));
      }
      plan = read;
    }
    return read.plan();
  }
}
