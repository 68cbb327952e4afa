package dev.millrace.server.project;

import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.Compiled;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.declare.Target;
import dev.millrace.planner.format.PlanFormat;
import dev.millrace.planner.load.ProjectText;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import dev.millrace.planner.stage.StateChange;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.server.adapter.NodeAdapters;
import dev.millrace.server.catalog.Catalog;
import dev.millrace.server.catalog.Entry;
import dev.millrace.server.catalog.Orders;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.settings.Settings;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.OffsetSpec;

/** Checks a program against the catalog and the topics, and only then creates anything. */
public final class Deployer {
  /** What a deploy did. */
  public enum Outcome {
    CREATED,
    UPDATED,
    UNCHANGED,
    PLANNED
  }

  /**
   * The plan that the project gets, or in a dry run would get.
   *
   * @param changes empty unless a project that exists is changed
   */
  public record Result(
      Outcome outcome,
      Plan plan,
      List<StateChange> changes,
      List<Diagnostic> warnings,
      List<String> notes) {}

  private final String cluster;
  private final Catalog catalog;
  private final ProjectTopics topics;
  private final NodeAdapters adapters;
  private final Settings settings;

  public Deployer(
      String cluster,
      Catalog catalog,
      ProjectTopics topics,
      NodeAdapters adapters,
      Settings settings) {
    this.cluster = cluster;
    this.catalog = catalog;
    this.topics = topics;
    this.adapters = adapters;
    this.settings = settings;
  }

  /**
   * Puts a project in the catalog. It does not wait for the project to run.
   *
   * @param vet throws if the deployer may not run the program
   */
  public Result deploy(ProjectText text, DeployOptions options, Consumer<Program> vet) {
    Names.check("project", text.name(), "--name");
    Compiled compiled = Compiler.compile(text, Target.CLUSTER, settings.textLimits());
    vet.accept(compiled.program());
    settings.registry().requireFor(compiled.program());
    adapters.check(compiled.program());
    catalog.catchUp();
    Mirrors.check(compiled.program(), catalog.projects());
    Orders existing = catalog.projects().get(text.name());
    if (existing != null) {
      return new Redeployer(catalog, topics).redeploy(existing, text, compiled, options);
    }
    Program program = compiled.program();
    int partitions = Objects.requireNonNullElse(options.partitions(), settings.partitions());
    Plan plan = plan(program, partitions);
    refuseReplay(program, options);
    if (options.dryRun()) {
      return new Result(Outcome.PLANNED, plan, List.of(), compiled.warnings(), notes(plan));
    }
    topics.create(plan);
    // A deploy on another node may just have created the input topics with other partitions.
    plan = plan(program, partitions);
    Entry entry =
        new Entry(
            Entry.VERSION,
            "millrace-%s-%s-%s"
                .formatted(cluster, text.name(), UUID.randomUUID().toString().substring(0, 8)),
            Instant.now().truncatedTo(ChronoUnit.MILLIS).toString(),
            text,
            PlanFormat.write(plan),
            false);
    if (options.latest()) {
      topics.startAt(program, entry.applicationId(), OffsetSpec.latest());
    } else if (options.since() != null) {
      // Kafka gives negative timestamps other meanings.
      long millis = Math.max(0, options.since().toEpochMilli());
      topics.startAt(program, entry.applicationId(), OffsetSpec.forTimestamp(millis));
    }
    if (catalog.add(entry)) {
      return new Result(Outcome.CREATED, plan, List.of(), compiled.warnings(), notes(plan));
    }
    Orders winner = catalog.projects().get(text.name());
    if (winner != null && winner.entry().hasText(text)) {
      return new Redeployer(catalog, topics).redeploy(winner, text, compiled, options);
    }
    throw cameSecond(text.name());
  }

  static Problem cameSecond(String name) {
    return conflict(
        "another deploy of %s came first, so this one changed nothing; see `millrace status %s`"
            .formatted(name, name));
  }

  private Plan plan(Program program, int partitions) {
    return Stager.plan(program, new Layout(partitions, topics.inputPartitions(program)));
  }

  private void refuseReplay(Program program, DeployOptions options) {
    if (options.latest() || options.append()) {
      return;
    }
    List<String> filled = topics.outputsWithRows(program);
    if (!filled.isEmpty()) {
      throw conflict(
          ("there are rows in %s already, and replaying the input may write them again; "
                  + "use --append to do so, or --from latest to read new input only")
              .formatted(String.join(", ", filled)));
    }
  }

  private static List<String> notes(Plan plan) {
    List<String> notes = new ArrayList<>();
    List<Input> inputs = plan.program().inputs();
    for (int i = 0; i < inputs.size(); i++) {
      int tasks = plan.stages().get(i).tasks();
      if (tasks != plan.partitions() && inputs.get(i).isDeclared()) {
        notes.add(
            "the topic %s keeps its partition count of %d".formatted(inputs.get(i).topic(), tasks));
      }
    }
    return notes;
  }

  private static Problem conflict(String message) {
    return new Problem(Problem.Kind.CONFLICT, message);
  }
}
