package dev.millrace.server.status;

import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Program;
import dev.millrace.model.status.AdapterStatus;
import dev.millrace.model.status.Diagnosis;
import dev.millrace.runtime.report.Share;
import dev.millrace.runtime.report.TaskFigures;
import dev.millrace.runtime.report.Totals;
import dev.millrace.server.peers.Member;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.project.HostedProject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How a project stands in the whole cluster. */
public final class Overview {
  private final HostedProject project;
  private final Plan plan;
  private final NodeReport own;
  private final Map<Member, NodeReport> reports;

  /** Of the tasks that run. */
  private final Totals active;

  /** Of those, and as they last were of the tasks that have failed or been stopped. */
  private final Totals known;

  Overview(HostedProject project, NodeReport own, Map<Member, NodeReport> reports) {
    this.project = project;
    plan = planOf(project);
    this.own = own;
    this.reports = reports;
    active = new Totals(plan, tasks(NodeReport::isActive));
    known = active.tasks() == active.plannedTasks() ? active : new Totals(plan, tasks(all -> true));
  }

  /** The state on this node, with no figures: for a caller who may only use some streams. */
  public static Overview withoutFigures(HostedProject project, boolean withFailure) {
    NodeReport own = NodeReport.of(project);
    String failure = own.failure() == null || withFailure ? own.failure() : "it has failed";
    return new Overview(project, NodeReport.without(own.state(), failure), Map.of());
  }

  /** A project whose plan cannot be read is still listed, and its failure says why. */
  public static Plan planOf(HostedProject project) {
    try {
      return project.plan();
    } catch (Problem unreadable) {
      String name = project.entry().name();
      return new Plan(
          new Program(
              name, List.of(), List.of(), List.of(), List.of(), List.of(), List.of(), "", List.of(),
              List.of()),
          List.of(),
          1);
    }
  }

  public HostedProject project() {
    return project;
  }

  public Plan plan() {
    return plan;
  }

  public Totals totals() {
    return known;
  }

  /** How many tasks run. */
  public int tasks() {
    return active.tasks();
  }

  /** A project runs when all its tasks do, on whichever nodes. */
  public String state() {
    if (reports.isEmpty()) {
      return own.state();
    }
    if (isWhole() && any(NodeReport.RUNNING)) {
      return own.isActive() ? own.state() : NodeReport.RUNNING;
    }
    if (any(NodeReport.FAILED)) {
      return NodeReport.FAILED;
    }
    // The missing tasks may well run on a node that cannot be reached.
    return own.state().equals(NodeReport.RUNNING) && !any(NodeReport.UNREACHABLE)
        ? NodeReport.STARTING
        : own.state();
  }

  /** Why it last failed, until it runs again. */
  public @Nullable String failure() {
    if (state().equals(NodeReport.RUNNING)) {
      return null;
    }
    if (own.failure() != null) {
      return own.failure();
    }
    for (Map.Entry<Member, NodeReport> node : reports.entrySet()) {
      NodeReport report = node.getValue();
      if (report.failure() != null && !report.state().equals(NodeReport.UNREACHABLE)) {
        return "on " + node.getKey().id() + ": " + report.failure();
      }
    }
    return null;
  }

  public int restarts() {
    return reports.values().stream().mapToInt(NodeReport::restarts).max().orElse(0);
  }

  public List<String> warnings() {
    Set<String> warnings = new TreeSet<>();
    boolean runs = state().equals(NodeReport.RUNNING);
    reports.forEach(
        (member, report) -> {
          warnings.addAll(report.warnings());
          if (report.state().equals(NodeReport.UNREACHABLE)) {
            warnings.add("the figures leave out " + member.id() + ": " + report.failure());
          } else if (runs && report.failure() != null) {
            warnings.add("it does not run on " + member.id() + ": " + report.failure());
          }
        });
    for (AdapterStatus adapter : adapters()) {
      if (adapter.failure() != null) {
        warnings.add(
            "adapter %s (%s): %s".formatted(adapter.name(), adapter.state(), adapter.failure()));
      }
    }
    return List.copyOf(warnings);
  }

  public Diagnosis diagnosis() {
    if (reports.isEmpty()) {
      return new Diagnosis(List.of(), null, 0, List.of(), List.of(), List.of(), List.of());
    }
    List<Diagnosis.Node> nodes = new ArrayList<>();
    reports.forEach((member, report) -> nodes.add(node(member, report)));
    List<Diagnosis.Statement> statements = known.statements();
    return new Diagnosis(
        new Waiting(plan, active, nodes).sentences(statements),
        known.heldBy(),
        known.stateBytes(),
        statements,
        stages(),
        nodes,
        adapters());
  }

  /** With the tasks that run, and the clock and the state as they last were. */
  private List<Diagnosis.Stage> stages() {
    return known.stages().stream()
        .map(
            stage ->
                new Diagnosis.Stage(
                    stage.id(),
                    active.tasks(stage.id()),
                    stage.plannedTasks(),
                    stage.clock(),
                    stage.stateBytes()))
        .toList();
  }

  /** Each as the node that runs it says. */
  private List<AdapterStatus> adapters() {
    Map<String, AdapterStatus> byName = new TreeMap<>();
    for (NodeReport report : reports.values()) {
      for (AdapterStatus adapter : report.adapters()) {
        byName.merge(adapter.name(), adapter, (one, other) -> one.node().isEmpty() ? other : one);
      }
    }
    return List.copyOf(byName.values());
  }

  private static Diagnosis.Node node(Member member, NodeReport report) {
    Share share = report.isActive() ? report.share() : Share.NONE;
    return new Diagnosis.Node(
        member.id(),
        member.address(),
        report.state(),
        report.failure(),
        share.tasks().size(),
        share.standbyTasks(),
        share.tasks().stream().mapToLong(TaskFigures::stateBytes).sum(),
        share.restoring());
  }

  private boolean isWhole() {
    return active.tasks() == active.plannedTasks();
  }

  private boolean any(String state) {
    return reports.values().stream().anyMatch(report -> report.state().equals(state));
  }

  private List<TaskFigures> tasks(Predicate<NodeReport> which) {
    return reports.values().stream()
        .filter(which)
        .flatMap(report -> report.share().tasks().stream())
        .toList();
  }
}
