package dev.millrace.server.project;

import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.planner.Compiled;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.ProjectText;
import dev.millrace.planner.Target;
import dev.millrace.planner.format.PlanFormat;
import dev.millrace.planner.stage.Layout;
import dev.millrace.planner.stage.Stager;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.server.adapter.NodeAdapters;
import dev.millrace.server.catalog.Catalog;
import dev.millrace.server.catalog.Entry;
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
    UNCHANGED,
    PLANNED
  }

  /** The plan that the project has, or in a dry run would have. */
  public record Result(Outcome outcome, Plan plan, List<Diagnostic> warnings, List<String> notes) {}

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
    Entry existing = catalog.projects().get(text.name());
    if (existing != null) {
      return compare(existing, text, compiled, options);
    }
    Program program = compiled.program();
    int partitions = Objects.requireNonNullElse(options.partitions(), settings.partitions());
    Plan plan = plan(program, partitions);
    refuseReplay(program, options);
    if (options.dryRun()) {
      return new Result(Outcome.PLANNED, plan, compiled.warnings(), notes(plan));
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
      return new Result(Outcome.CREATED, plan, compiled.warnings(), notes(plan));
    }
    Entry winner = catalog.projects().get(text.name());
    if (winner != null && winner.hasText(text)) {
      return compare(winner, text, compiled, options);
    }
    throw conflict(
        "another deploy of %s came first, so this one changed nothing; see `millrace status %s`"
            .formatted(text.name(), text.name()));
  }

  private Plan plan(Program program, int partitions) {
    return Stager.plan(program, new Layout(partitions, topics.inputPartitions(program)));
  }

  private Result compare(
      Entry existing, ProjectText text, Compiled compiled, DeployOptions options) {
    String replace =
        "; changing a project is not supported yet, so first run `millrace drop %s`"
            .formatted(text.name());
    if (!existing.hasText(text)) {
      throw conflict(
          "the project " + text.name() + " exists with another text or other parameters" + replace);
    }
    Plan plan = PlanFormat.read(existing.plan());
    var counts = topics.inputPartitions(plan.program());
    List<Input> inputs = plan.program().inputs();
    for (int i = 0; i < inputs.size(); i++) {
      int planned = plan.stages().get(i).tasks();
      int found = counts.getOrDefault(inputs.get(i).name(), planned);
      if (found != planned) {
        throw conflict(
            "the topic %s now has %d partitions, and %s was planned for %d%s"
                .formatted(inputs.get(i).topic(), found, text.name(), planned, replace));
      }
    }
    List<String> notes = new ArrayList<>();
    if (options.partitions() != null && options.partitions() != plan.partitions()) {
      notes.add("--partitions applies at creation only; the project keeps " + plan.partitions());
    }
    if (options.latest() || options.since() != null) {
      notes.add("--from applies at creation only; the project goes on from where it is");
    }
    return new Result(Outcome.UNCHANGED, plan, compiled.warnings(), notes);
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
      if (tasks != plan.partitions() && !inputs.get(i).name().equals(Input.CLOCK)) {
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
