package dev.millrace.server.http;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.millrace.model.access.User;
import dev.millrace.server.access.Action;
import dev.millrace.server.access.Permissions;
import dev.millrace.server.access.Resource;
import dev.millrace.server.peers.Member;
import dev.millrace.server.peers.Peers;
import dev.millrace.server.peers.Seal;
import io.javalin.http.Context;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The routes about the node itself, and the one by which other nodes call it. */
final class NodeRoutes {
  /** {@code user} is null where the node asks for no credentials. */
  record NodeView(
      @JsonUnwrapped HttpApi.Identity identity, List<Member> nodes, @Nullable User user) {}

  private final HttpApi.Identity identity;
  private final HttpApi.Parts parts;

  NodeRoutes(HttpApi.Identity identity, HttpApi.Parts parts) {
    this.identity = identity;
    this.parts = parts;
  }

  void describe(Context context) {
    User user = Gate.permissions(context).caller().user();
    Messages.answer(context, new NodeView(identity, parts.peers().members(), user));
  }

  void live(Context context) {
    Messages.answer(context, Map.of("status", "live"));
  }

  void ready(Context context) {
    parts.catalog().catchUp();
    Messages.answer(context, Map.of("status", "ready"));
  }

  /** Metrics tell of every project, so one that is denied to the caller denies them all. */
  void metrics(Context context) {
    Permissions permissions = Gate.permissions(context);
    for (String project : parts.catalog().projects().keySet()) {
      permissions.require(Action.STATUS, Resource.project(project));
    }
    context
        .contentType("text/plain; version=0.0.4; charset=utf-8")
        .result(parts.metrics().scrape());
  }

  void answerPeer(Context context) throws IOException, InterruptedException {
    String subject = context.pathParam("subject");
    Seal seal = parts.peers().authenticate(subject, context.header("Authorization"));
    Peers.Answer answer =
        parts.peers().answer(seal, subject, context.bodyInputStream().readAllBytes());
    context
        .header(Peers.ANSWER_HEADER, answer.header())
        .contentType("application/octet-stream")
        .result(answer.body());
  }
}
