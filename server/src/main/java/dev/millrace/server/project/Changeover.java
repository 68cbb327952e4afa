package dev.millrace.server.project;

import dev.millrace.engine.snapshot.SnapshotException;
import dev.millrace.engine.time.Moment;
import dev.millrace.model.plan.Plan;
import dev.millrace.planner.format.PlanFormat;
import dev.millrace.runtime.Beginning;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.project.KafkaProject;
import dev.millrace.runtime.streams.LocalTasks;
import dev.millrace.server.adapter.Backlog;
import dev.millrace.server.adapter.ProjectAdapters;
import dev.millrace.server.catalog.Catalog;
import dev.millrace.server.catalog.Note;
import dev.millrace.server.catalog.Orders;
import dev.millrace.server.problem.Problem;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** This node's part in a redeploy, which goes on a step at a time while the old plan runs. */
final class Changeover {
  private static final Logger LOG = LoggerFactory.getLogger(Changeover.class);

  /** A removed adapter that writes nothing for this long is given up, if loss is allowed. */
  private static final Duration STALL = Duration.ofSeconds(10);

  private final Catalog catalog;
  private final ProjectAdapters adapters;
  private final ProjectTopics topics;
  private final Deployment deployment;
  private final KafkaProject project;
  private List<Backlog> backlogs = List.of();
  private long backlogsSince;

  Changeover(
      Catalog catalog,
      ProjectTopics topics,
      ProjectAdapters adapters,
      Deployment deployment,
      KafkaProject project) {
    this.catalog = catalog;
    this.topics = topics;
    this.adapters = adapters;
    this.deployment = deployment;
    this.project = project;
  }

  /**
   * Tells this node's tasks of the cut, and the catalog of them. A step that fails is made again.
   */
  void step(Orders orders, Note.Change change) {
    Moment cut = orders.cut(deployment.plan());
    LocalTasks tasks = project.tasks();
    tasks.cutAt(cut);
    try {
      catalog.note(
          orders.entry(),
          tasks.progress().stream()
              .filter(task -> !orders.progress().contains(task))
              .map(task -> new Note.Progress(orders.revision(), task))
              .toList());
      // Any node could make the switch. One is enough, and if it dies this task goes to another.
      if (cut != null && orders.awaited(deployment.plan()) == 0 && tasks.has(0, 0)) {
        Plan next = PlanFormat.read(change.plan());
        if (adaptersAreDone(next, change.allowsLoss())) {
          makeSwitch(orders, change, next, cut);
        }
      }
    } catch (KafkaException | SnapshotException | UncheckedIOException e) {
      LOG.info("The redeploy of {} waits: {}", orders.entry().name(), Problem.rootMessage(e), e);
    }
  }

  /** Deletes what only earlier revisions needed. What is left over goes with the project. */
  void tidy(Orders orders) {
    try {
      Set<String> retired = new HashSet<>();
      orders.retired().forEach(stage -> retired.addAll(deployment.internalTopics(stage)));
      topics.delete(
          topic ->
              retired.contains(topic)
                  || (!topic.equals(orders.beginning().parcelTopic())
                      && IntStream.rangeClosed(2, orders.revision())
                          .anyMatch(
                              revision -> topic.startsWith(deployment.parcelPrefix(revision)))));
      catalog.erase(orders.entry(), orders.obsolete());
    } catch (KafkaException e) {
      LOG.info("Could not tidy up after the redeploy of {}", orders.entry().name(), e);
    }
  }

  /**
   * Whether the adapters that the next plan does without have written all that precedes the cut.
   */
  private boolean adaptersAreDone(Plan next, boolean allowsLoss) {
    List<Backlog> now =
        adapters.backlogsLeftBehind(
            deployment.plan().program(), next.program(), deployment.applicationId());
    if (!now.equals(backlogs)) {
      backlogs = now;
      backlogsSince = System.nanoTime();
    }
    if (allowsLoss && System.nanoTime() - backlogsSince > STALL.toNanos()) {
      now.forEach(
          left ->
              LOG.warn(
                  "the adapter {} is removed before it has written the rows of {} from the offsets {}",
                  left.adapter(),
                  left.topic(),
                  left.offsets()));
      return true;
    }
    now.forEach(
        left ->
            project.warn(
                "the redeploy waits until the adapter %s has written its last rows; if it cannot, deploy again with --allow-state-loss"
                    .formatted(left.adapter())));
    return now.isEmpty();
  }

  private void makeSwitch(Orders orders, Note.Change change, Plan next, Moment cut) {
    String id = UUID.randomUUID().toString();
    String topic = next.lineage().takesOver() ? deployment.parcelPrefix(next.revision()) + id : "";
    long parcels = topic.isEmpty() ? 0 : project.handOver(next, topic);
    Beginning beginning = new Beginning(cut, topic, parcels, change.offsets());
    catalog.note(
        orders.entry(), List.of(new Note.Switch(id, orders.revision(), change.id(), beginning)));
  }
}
