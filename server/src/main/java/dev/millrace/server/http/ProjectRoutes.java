package dev.millrace.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.millrace.connectors.json.JsonEncoder;
import dev.millrace.model.Answer;
import dev.millrace.model.diagnostic.Diagnostic;
import dev.millrace.model.query.SnapshotQuery;
import dev.millrace.planner.Compiler;
import dev.millrace.planner.explain.Explanation;
import dev.millrace.runtime.report.ProjectStatus.State;
import dev.millrace.server.access.Action;
import dev.millrace.server.access.Permissions;
import dev.millrace.server.access.Resource;
import dev.millrace.server.access.WindowAccess;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.project.Deployer;
import dev.millrace.server.project.HostedProject;
import dev.millrace.server.project.Supervisor;
import dev.millrace.server.settings.Settings;
import dev.millrace.server.status.Gatherer;
import dev.millrace.server.status.Overview;
import io.javalin.http.Context;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The routes that deploy, show, query and drop projects. */
final class ProjectRoutes {
  private static final Duration START_PATIENCE = Duration.ofMinutes(2);
  private static final String QUERY_SHAPE = "{\"sql\":\"SELECT ...\",\"parameters\":[...]}";

  record DeployView(
      String name,
      String outcome,
      JsonNode plan,
      String explanation,
      List<ChangeView> changes,
      List<Diagnostic> warnings,
      List<String> notes,
      @Nullable ProjectView status) {}

  record ChangeView(String kind, String subject, String detail) {}

  record QueryBody(@Nullable String sql, @Nullable List<@Nullable Object> parameters) {}

  private final Gate gate;
  private final Deployer deployer;
  private final Supervisor supervisor;
  private final Gatherer gatherer;
  private final Settings settings;

  ProjectRoutes(Gate gate, HttpApi.Parts parts, Settings settings) {
    this.gate = gate;
    deployer = parts.deployer();
    supervisor = parts.supervisor();
    gatherer = parts.gatherer();
    this.settings = settings;
  }

  void deploy(Context context) throws IOException, InterruptedException {
    String name = context.pathParam("name");
    DeployBody body = DeployBody.read(context, name, body(context));
    var options = body.deployOptions();
    Deployer.Result result = deployer.deploy(body.text(name), options, gate.vet(context));
    ProjectView status = null;
    if (!options.dryRun()) {
      HostedProject project = supervisor.project(name);
      HostedProject.Standing standing = project.awaitStarted(START_PATIENCE);
      if (standing.state() == State.FAILED) {
        throw new Problem(
            Problem.Kind.CONFLICT,
            "%s is deployed but does not run: %s; the node keeps trying until you drop it"
                .formatted(name, standing.failure()));
      }
      status = view(project);
    }
    Explanation explanation = Explanation.of(result.plan());
    List<String> notes = new ArrayList<>(result.notes());
    notes.addAll(explanation.warnings());
    Messages.answer(
        context,
        new DeployView(
            name,
            result.outcome().name().toLowerCase(Locale.ROOT),
            Messages.JSON.readTree(explanation.json()),
            explanation.text(),
            result.changes().stream()
                .map(
                    change ->
                        new ChangeView(
                            change.kind().name().toLowerCase(Locale.ROOT),
                            change.subject(),
                            change.detail()))
                .toList(),
            result.warnings(),
            notes,
            status));
  }

  void list(Context context) {
    Permissions caller = Gate.permissions(context);
    caller.requireSomewhere(Action.STATUS);
    List<HostedProject> visible =
        supervisor.projects().stream()
            .filter(project -> caller.may(Action.STATUS, Resource.project(project.entry().name())))
            .toList();
    Messages.answer(
        context,
        gatherer.overviews(visible).stream()
            .map(overview -> view(overview, ProjectView.EVERYTHING))
            .toList());
  }

  void status(Context context) {
    Messages.answer(context, view(supervisor.project(context.pathParam("name"))));
  }

  /** What a client needs to send, follow or query rows, for which it need not see the status. */
  void describe(Context context) {
    String name = context.pathParam("name");
    Permissions caller = Gate.permissions(context);
    boolean all =
        caller.may(Action.STATUS, Resource.project(name))
            || caller.may(Action.DEPLOY, Resource.project(name));
    Messages.answer(
        context,
        view(
            Overview.withoutFigures(supervisor.project(name), all),
            (action, part) -> all || caller.may(action, Resource.part(name, part))));
  }

  void stop(Context context) throws InterruptedException {
    Messages.answer(context, view(supervisor.stop(context.pathParam("name"))));
  }

  void start(Context context) throws InterruptedException {
    Messages.allowParameters(context, "skip");
    HostedProject project =
        supervisor.resume(context.pathParam("name"), DeployBody.flag(context, "skip"));
    project.awaitStarted(START_PATIENCE);
    Messages.answer(context, view(project));
  }

  void drop(Context context) {
    String name = context.pathParam("name");
    supervisor.drop(name);
    Messages.answer(context, Map.of("dropped", name));
  }

  void query(Context context) throws IOException, InterruptedException {
    String text = body(context);
    QueryBody body =
        Messages.hasJson(context)
            ? Messages.parse(text, QueryBody.class, QUERY_SHAPE)
            : new QueryBody(text, null);
    if (body.sql() == null) {
      throw Messages.wrong("the body has no 'sql'; send " + QUERY_SHAPE);
    }
    List<@Nullable Object> parameters = body.parameters() == null ? List.of() : body.parameters();
    if (parameters.stream().anyMatch(value -> value instanceof List || value instanceof Map)) {
      throw Messages.wrong("a parameter must be a boolean, a number, a string or null");
    }
    HostedProject project = supervisor.project(context.pathParam("name"));
    String sql = body.sql();
    Answer answer =
        project.query(
            program -> {
              SnapshotQuery query =
                  Compiler.snapshot(program, sql, parameters, settings.textLimits());
              WindowAccess.require(Gate.permissions(context), program, query);
              return query;
            });
    send(answer, context);
  }

  private static void send(Answer answer, Context context) throws IOException {
    JsonEncoder encoder = new JsonEncoder(answer.schema());
    context.contentType("application/json");
    OutputStream out = new BufferedOutputStream(context.outputStream(), 1 << 16);
    String columns = Messages.json(answer.schema().columns());
    out.write(("{\"columns\":" + columns + ",\"rows\":[").getBytes(UTF_8));
    for (int i = 0; i < answer.rows().size(); i++) {
      if (i > 0) {
        out.write(',');
      }
      out.write(encoder.encodeValues(answer.rows().get(i)));
    }
    out.write("]}\n".getBytes(UTF_8));
    out.flush();
  }

  /** JSON may spell a program in more bytes than it has. The compiler applies the exact limit. */
  private String body(Context context) throws IOException {
    return Messages.text(context, 4 * settings.textLimits().programBytes());
  }

  private ProjectView view(HostedProject project) {
    return view(gatherer.overview(project), ProjectView.EVERYTHING);
  }

  private ProjectView view(Overview overview, BiPredicate<Action, String> shown) {
    return ProjectView.of(overview, settings.limits().recordBytes(), shown);
  }
}
