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
import dev.millrace.server.catalog.Catalog;
import dev.millrace.server.catalog.Note;
import dev.millrace.server.catalog.Orders;
import dev.millrace.server.problem.Problem;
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

  private final Catalog catalog;
  private final ProjectTopics topics;
  private final Deployment deployment;
  private final KafkaProject project;

  Changeover(Catalog catalog, ProjectTopics topics, Deployment deployment, KafkaProject project) {
    this.catalog = catalog;
    this.topics = topics;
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
        makeSwitch(orders, change, cut);
      }
    } catch (KafkaException | SnapshotException e) {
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

  private void makeSwitch(Orders orders, Note.Change change, Moment cut) {
    String id = UUID.randomUUID().toString();
    Plan next = PlanFormat.read(change.plan());
    String topic = next.lineage().takesOver() ? deployment.parcelPrefix(next.revision()) + id : "";
    long parcels = topic.isEmpty() ? 0 : project.handOver(next, topic);
    Beginning beginning = new Beginning(cut, topic, parcels, change.offsets());
    catalog.note(
        orders.entry(), List.of(new Note.Switch(id, orders.revision(), change.id(), beginning)));
  }
}
