package dev.millrace.server.http;

import dev.millrace.parser.TextLimits;
import dev.millrace.server.access.Action;
import dev.millrace.server.access.Resource;
import dev.millrace.server.console.Checked;
import dev.millrace.server.console.ConsoleFiles;
import dev.millrace.server.console.Graph;
import dev.millrace.server.console.Language;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.project.Supervisor;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.Map;

/** The console's files, and the routes that an editor or a viewer of projects needs. */
final class ConsoleRoutes {
  record ProgramView(String main, Map<String, String> files, Map<String, String> parameters) {}

  private final ConsoleFiles files = new ConsoleFiles();
  private final Supervisor supervisor;
  private final TextLimits limits;

  ConsoleRoutes(Supervisor supervisor, TextLimits limits) {
    this.supervisor = supervisor;
    this.limits = limits;
  }

  void page(Context context) {
    send(context, "index.html");
  }

  void file(Context context) {
    send(context, context.pathParam("path"));
  }

  void openApi(Context context) throws IOException {
    Messages.answer(context, OpenApi.document());
  }

  void language(Context context) {
    Messages.answer(context, Language.installed());
  }

  void check(Context context) throws IOException {
    Gate.permissions(context).requireSomewhere(Action.DEPLOY);
    Messages.allowParameters(context, "param");
    String body = Messages.text(context, 4 * limits.programBytes());
    Messages.answer(
        context, Checked.of(DeployBody.read(context, "main", body).text("main"), limits));
  }

  void graph(Context context) {
    Messages.answer(context, Graph.of(supervisor.project(context.pathParam("name")).plan()));
  }

  /** Only for those who could replace it, since a text tells more than a status does. */
  void program(Context context) {
    String name = context.pathParam("name");
    Gate.permissions(context).require(Action.DEPLOY, Resource.project(name));
    var text = supervisor.project(name).entry().text();
    Messages.answer(context, new ProgramView(text.main(), text.files(), text.parameters()));
  }

  private void send(Context context, String path) {
    ConsoleFiles.File file =
        files
            .find(path)
            .orElseThrow(() -> new Problem(Problem.Kind.MISSING, "the console has no such file"));
    context
        .header("Content-Security-Policy", ConsoleFiles.POLICY)
        .header("Referrer-Policy", "no-referrer")
        .header("Cache-Control", "no-cache");
    if (file.tag().equals(context.header("If-None-Match"))) {
      context.status(HttpStatus.NOT_MODIFIED);
    } else {
      context.header("ETag", file.tag()).contentType(file.type()).result(file.text());
    }
  }
}
