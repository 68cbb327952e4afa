package dev.millrace.server.project;

import dev.millrace.model.plan.Input;
import dev.millrace.planner.declare.Topics;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.runtime.report.ProjectStatus;
import dev.millrace.server.adapter.NodeAdapters;
import dev.millrace.server.catalog.Catalog;
import dev.millrace.server.catalog.Entry;
import dev.millrace.server.catalog.Note;
import dev.millrace.server.catalog.Orders;
import dev.millrace.server.folder.Folders;
import dev.millrace.server.problem.Problem;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes this node run the projects of the catalog, and clears away those that are dropped. */
public final class Supervisor implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Supervisor.class);
  private static final long RETRY_MILLIS = 30_000;
  private static final Duration STOP_PATIENCE = Duration.ofMinutes(2);

  private final Catalog catalog;
  private final ProjectTopics topics;
  private final NodeAdapters adapters;
  private final RuntimeSettings settings;
  private final MeterRegistry meters;
  private final ExecutorService retiring =
      Executors.newCachedThreadPool(work -> new Thread(work, "millrace-drop"));

  /** By application id. */
  private final Map<String, HostedProject> hosted = new HashMap<>();

  private final Set<String> dropping = new HashSet<>();
  private boolean closed;

  public Supervisor(
      Catalog catalog,
      ProjectTopics topics,
      NodeAdapters adapters,
      RuntimeSettings settings,
      MeterRegistry meters) {
    this.catalog = catalog;
    this.topics = topics;
    this.adapters = adapters;
    this.settings = settings;
    this.meters = meters;
  }

  /**
   * Deletes the state of projects that were dropped while this node was away, and starts the rest.
   */
  public void start() {
    List<String> known = catalog.entries().stream().map(Entry::applicationId).toList();
    for (Path state : Folders.children(settings.stateFolder())) {
      if (!known.contains(state.getFileName().toString())) {
        Folders.delete(state);
      }
    }
    // The catalog's lock is always taken before this object's.
    catalog.onChange(() -> follow(catalog.projects(), catalog.entries()));
  }

  /** The projects by name, as of now in the whole cluster. */
  public List<HostedProject> projects() {
    catalog.catchUp();
    return hosted();
  }

  /** The projects by name, as far as this node has heard. It does not wait for Kafka. */
  public synchronized List<HostedProject> hosted() {
    return hosted.values().stream()
        .sorted(Comparator.comparing(project -> project.entry().name()))
        .toList();
  }

  /** A project, or a Problem that lists the others. */
  public HostedProject project(String name) {
    List<HostedProject> projects = projects();
    List<String> names = projects.stream().map(project -> project.entry().name()).toList();
    if (names.contains(name)) {
      return projects.get(names.indexOf(name));
    }
    String others =
        names.isEmpty() ? "none is deployed" : "the projects are " + String.join(", ", names);
    throw new Problem(Problem.Kind.MISSING, "there is no project '" + name + "'; " + others);
  }

  /** Removes a project from the cluster, and returns when its internal topics are gone. */
  public void drop(String name) {
    catalog.drop(project(name).entry().name());
    topics.delete(Topics.byDefault(name, Input.CLOCK)::equals);
  }

  /** Stops a project on all nodes, and returns when this one has committed and left it. */
  public HostedProject stop(String name) throws InterruptedException {
    HostedProject project = project(name);
    Note.Run run = project.orders().run();
    if (!run.stopped()) {
      catalog.note(project.entry(), List.of(run.stop(null)));
    }
    if (project.awaitWhile(state -> state != ProjectStatus.State.STOPPED, STOP_PATIENCE).state()
        != ProjectStatus.State.STOPPED) {
      throw new Problem(
          Problem.Kind.UNAVAILABLE,
          "%s has been told to stop, but first finishes what is under way; see `millrace status %s`"
              .formatted(name, name));
    }
    return project;
  }

  /** Has a stopped project go on; if {@code skip}, past the record that has stopped it. */
  public HostedProject resume(String name, boolean skip) {
    HostedProject project = project(name);
    Note.Run run = project.orders().run();
    if (skip && run.halt() == null) {
      throw new Problem(
          Problem.Kind.CONFLICT,
          "no unreadable record has stopped %s, so there is none to skip".formatted(name));
    }
    if (run.stopped()) {
      catalog.note(project.entry(), List.of(run.start(skip)));
    }
    return project;
  }

  /** Has every project commit and stop. */
  @Override
  public void close() {
    List<HostedProject> projects;
    synchronized (this) {
      closed = true;
      projects = List.copyOf(hosted.values());
    }
    projects.forEach(HostedProject::askToStop);
    retiring.shutdownNow();
    try {
      for (HostedProject project : projects) {
        project.awaitStopped();
      }
      retiring.awaitTermination(RETRY_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void follow(Map<String, Orders> projects, List<Entry> entries) {
    if (closed) {
      return;
    }
    Map<String, HostedProject> leaving = new HashMap<>(hosted);
    for (Orders orders : projects.values()) {
      HostedProject project = leaving.remove(orders.entry().applicationId());
      if (project != null) {
        project.order(orders);
      } else {
        project =
            new HostedProject(orders, catalog, topics, adapters.newProject(), settings, meters);
        hosted.put(orders.entry().applicationId(), project);
        project.start();
      }
    }
    hosted.keySet().removeAll(leaving.keySet());
    leaving.values().forEach(HostedProject::askToStop);
    for (Entry entry : entries) {
      if (entry.dropping() && dropping.add(entry.applicationId())) {
        HostedProject project = leaving.remove(entry.applicationId());
        retiring.execute(() -> retire(entry, project));
      }
    }
    leaving.values().forEach(project -> retiring.execute(() -> retire(project.entry(), project)));
  }

  /**
   * Every node does all of this once its own share has stopped. So the last to stop also deletes
   * whatever it created anew after another had cleaned up.
   */
  private void retire(Entry entry, @Nullable HostedProject project) {
    try {
      if (project != null) {
        project.awaitStopped();
      }
      while (!cleanUp(entry)) {
        Thread.sleep(RETRY_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    synchronized (this) {
      dropping.remove(entry.applicationId());
    }
  }

  private boolean cleanUp(Entry entry) {
    try {
      Folders.delete(settings.stateFolder().resolve(entry.applicationId()));
      topics.deleteInternal(entry.applicationId());
      catalog.forget(entry);
      LOG.info("Dropped {}", entry.applicationId());
      return true;
    } catch (RuntimeException e) {
      if (!Thread.currentThread().isInterrupted()) {
        LOG.warn("cannot clean up after {} yet: {}", entry.name(), Problem.rootMessage(e), e);
      }
      return false;
    }
  }
}
