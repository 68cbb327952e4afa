package dev.millrace.server.project;

import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Stage;
import dev.millrace.planner.Compiled;
import dev.millrace.planner.format.PlanFormat;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Replan;
import dev.millrace.planner.stage.StateChange;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.RecordPlace;
import dev.millrace.server.catalog.Catalog;
import dev.millrace.server.catalog.Entry;
import dev.millrace.server.catalog.Note;
import dev.millrace.server.catalog.Orders;
import dev.millrace.server.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** Plans a changed program against the plan that runs, and asks the nodes to change over. */
final class Redeployer {
  private final Catalog catalog;
  private final ProjectTopics topics;

  Redeployer(Catalog catalog, ProjectTopics topics) {
    this.catalog = catalog;
    this.topics = topics;
  }

  Deployer.Result redeploy(
      Orders orders, ProjectText text, Compiled compiled, DeployOptions options) {
    Plan running = PlanFormat.read(orders.entry().plan());
    Note.Change pending = orders.pending();
    Plan latest = pending == null ? running : PlanFormat.read(pending.plan());
    Map<String, Integer> partitions = topics.inputPartitions(compiled.program());
    List<String> notes = notes(running, options);
    boolean allowsMore = pending != null && !pending.allowsLoss() && options.allowStateLoss();
    if (Entry.sameText(pending == null ? orders.entry().text() : pending.text(), text)
        && !allowsMore
        && fits(latest, partitions)) {
      return new Deployer.Result(
          Deployer.Outcome.UNCHANGED, latest, List.of(), compiled.warnings(), notes);
    }
    Replan replan = Replan.of(compiled.program(), partitions, running);
    requireNoPartitionLost(running, replan.plan());
    if (options.dryRun()) {
      if (!replan.losses().isEmpty() && !options.allowStateLoss()) {
        notes.add("this change discards state, so it needs --allow-state-loss");
      }
      return new Deployer.Result(
          Deployer.Outcome.PLANNED, replan.plan(), replan.changes(), compiled.warnings(), notes);
    }
    if (!replan.losses().isEmpty() && !options.allowStateLoss()) {
      throw new Problem(
          Problem.Kind.CONFLICT,
          "this would discard the state of: %s. Nothing has changed; --dry-run shows all that is kept, new and lost, and --allow-state-loss goes ahead"
              .formatted(
                  replan.losses().stream()
                      .map(StateChange::text)
                      .collect(Collectors.joining("; "))));
    }
    topics.create(replan.plan());
    propose(orders, text, running, replan.plan(), options.allowStateLoss());
    return new Deployer.Result(
        Deployer.Outcome.UPDATED, replan.plan(), replan.changes(), compiled.warnings(), notes);
  }

  private void propose(
      Orders orders, ProjectText text, Plan running, Plan next, boolean allowsLoss) {
    List<String> retired = new ArrayList<>(running.stages().stream().map(Stage::id).toList());
    retired.removeAll(next.stages().stream().map(Stage::id).toList());
    List<RecordPlace> offsets = new ArrayList<>();
    for (int input = 0; input < next.program().inputs().size(); input++) {
      if (next.lineage().since(next.stages().get(input).id()) == next.revision()) {
        offsets.addAll(topics.firstOffsets(next.program().inputs().get(input)));
      }
    }
    Note.Change pending = orders.pending();
    Note.Change change =
        new Note.Change(
            UUID.randomUUID().toString(),
            orders.revision(),
            pending == null ? "" : pending.id(),
            text,
            PlanFormat.write(next),
            offsets,
            retired,
            allowsLoss);
    catalog.note(orders.entry(), List.of(change));
    Orders now = catalog.projects().get(text.name());
    if (now == null
        || !Entry.sameText(
            now.pending() == null ? now.entry().text() : now.pending().text(), text)) {
      throw Deployer.cameSecond(text.name());
    }
    if (now.run().stopped()) {
      catalog.note(now.entry(), List.of(now.run().start(false)));
    }
  }

  private static boolean fits(Plan plan, Map<String, Integer> partitions) {
    return plan.stages().stream()
        .allMatch(
            stage ->
                stage.feed() == null
                    || partitions.getOrDefault(stage.feed().input(), stage.tasks())
                        == stage.tasks());
  }

  private static void requireNoPartitionLost(Plan running, Plan next) {
    for (int input = 0; input < running.program().inputs().size(); input++) {
      Stage before = running.stages().get(input);
      if (next.stages().stream()
          .anyMatch(stage -> stage.id().equals(before.id()) && stage.tasks() < before.tasks())) {
        throw new Problem(
            Problem.Kind.CONFLICT,
            "the topic %s has fewer partitions than the %d that the project has read; drop the project and deploy it again"
                .formatted(running.program().inputs().get(input).topic(), before.tasks()));
      }
    }
  }

  private static List<String> notes(Plan running, DeployOptions options) {
    List<String> notes = new ArrayList<>();
    if (options.partitions() != null && options.partitions() != running.partitions()) {
      notes.add("--partitions applies at creation only; the project keeps " + running.partitions());
    }
    if (options.latest() || options.since() != null) {
      notes.add("--from applies at creation only; the project goes on from where it is");
    }
    return notes;
  }
}
