package dev.millrace.server.access;

import dev.millrace.model.plan.Adapter;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.DatabaseQuery;
import dev.millrace.server.access.Resource.Kind;
import java.util.List;

/** A program runs with the node's rights, so its deployer must have each right that it uses. */
public final class DeployAccess {
  private final Permissions permissions;
  private final TopicAccess topics;

  public DeployAccess(Permissions permissions, TopicAccess topics) {
    this.permissions = permissions;
    this.topics = topics;
  }

  /** Throws a Problem unless the caller may consume all it reads and produce to all it writes. */
  public void require(Program program) {
    topics.requireFor(program);
    for (DatabaseQuery query : Records.find(program, DatabaseQuery.class)) {
      require(Action.CONSUME, Kind.DATABASE, query.service(), "the program queries a database");
    }
    program.adapters().forEach(this::require);
  }

  private void require(Adapter adapter) {
    Action action =
        adapter.direction() == Adapter.Direction.INPUT ? Action.CONSUME : Action.PRODUCE;
    String subject = "the adapter " + adapter.name();
    if (adapter.statement() != null) {
      require(
          action, Kind.DATABASE, adapter.statement().service(), "the program writes a database");
      return;
    }
    // Whichever brokers it names, since they may be the node's own under another name.
    adapter.option("TOPIC").ifPresent(topic -> topics.requireUse(subject, action, topic));
    if (!adapter.type().equals("kafka") || adapter.option("BROKERS").isPresent()) {
      require(action, Kind.ADAPTER, adapter.type(), "the program has " + subject);
    }
  }

  private void require(Action action, Kind kind, String name, String reason) {
    permissions.require(action, List.of(new Resource(kind, name, null)), reason + ", and ");
  }
}
