package dev.millrace.connectors.adapter;

import dev.millrace.connectors.jdbc.JdbcDatabases;
import dev.millrace.connectors.registry.SchemaRegistry;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What a host gives to the adapters of its projects.
 *
 * @param deployed whether the host is a node
 * @param ownKafka how to reach the node's own brokers; empty where there are none
 * @param otherKafka given to the clients of brokers that a program names
 * @param printer takes whole lines of UTF-8, from any thread
 * @param notes is told of what was assumed about a file
 */
public record Surroundings(
    boolean deployed,
    Reach reach,
    JdbcDatabases databases,
    SchemaRegistry registry,
    Map<String, Object> ownKafka,
    Map<String, String> otherKafka,
    int recordBytes,
    Consumer<byte[]> printer,
    Consumer<String> notes) {

  /** For a run without a broker, which may reach whatever its user may. */
  public static Surroundings local(
      JdbcDatabases databases,
      SchemaRegistry registry,
      Map<String, String> kafka,
      int recordBytes,
      Consumer<byte[]> printer,
      Consumer<String> notes) {
    return new Surroundings(
        false, Reach.EVERYTHING, databases, registry, Map.of(), kafka, recordBytes, printer, notes);
  }

  /** A printer to this process's standard output. */
  public static void printToStdout(byte[] lines) {
    System.out.write(lines, 0, lines.length);
    System.out.flush();
  }
}
