package dev.millrace.server.adapter;

import dev.millrace.connectors.adapter.AdapterException;
import dev.millrace.connectors.adapter.Attachment;
import dev.millrace.connectors.adapter.Surroundings;
import dev.millrace.connectors.jdbc.JdbcDatabases;
import dev.millrace.connectors.registry.SchemaRegistry;
import dev.millrace.engine.database.Databases;
import dev.millrace.model.plan.Program;
import dev.millrace.server.kafka.KafkaClients;
import dev.millrace.server.problem.Problem;
import dev.millrace.server.settings.Outside;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a node lets its projects reach, and its pools of database connections. */
public final class NodeAdapters implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(NodeAdapters.class);

  private final KafkaClients kafka;
  private final Surroundings host;
  private final String node;

  public NodeAdapters(
      KafkaClients kafka, Outside outside, SchemaRegistry registry, int recordBytes, String node) {
    this.kafka = kafka;
    this.node = node;
    host =
        new Surroundings(
            true,
            outside.reach(),
            new JdbcDatabases(outside.services(), true),
            registry,
            kafka.common(),
            outside.kafka(),
            recordBytes,
            Surroundings::printToStdout,
            LOG::info);
  }

  public Databases databases() {
    return host.databases();
  }

  /** Throws a Problem if the program needs a file, endpoint or service that it may not have. */
  public void check(Program program) {
    try {
      Attachment.check(program, host);
    } catch (AdapterException e) {
      throw new Problem(Problem.Kind.WRONG, String.valueOf(e.getMessage()), e);
    }
  }

  /** For one project. The caller closes it. */
  public ProjectAdapters newProject() {
    return new ProjectAdapters(kafka, host, node);
  }

  @Override
  public void close() {
    host.databases().close();
  }
}
