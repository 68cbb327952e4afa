package dev.millrace.benchmarks.kafka;

import static dev.millrace.runtime.KafkaCalls.await;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** The one broker, in its own JVM. */
public final class Broker implements AutoCloseable {
  public static final int PARTITIONS = 4;

  private final Child child;
  private final String address;
  private final Admin admin;

  public Broker(Path launcher, Path folder) throws IOException, InterruptedException {
    int port = Child.freePort();
    var command =
        new ProcessBuilder(
            launcher.toString(), "broker", "--port=" + port, "--dir=" + folder.resolve("broker"));
    // In place of the options that are meant for nodes. Its JMX clients are sent to this address.
    command.environment().put("MILLRACE_JAVA_OPTS", "-Djava.rmi.server.hostname=127.0.0.1");
    child = new Child(command, folder.resolve("broker.log"));
    child.awaitListening(port);
    address = "127.0.0.1:" + port;
    admin = Admin.create(clientSettings(address));
  }

  public static Map<String, Object> clientSettings(String address) {
    return new HashMap<>(Map.of("bootstrap.servers", address));
  }

  /** By partition, the offsets that a reader at that isolation level is given. */
  public static Map<TopicPartition, Long> offsets(
      Admin admin, String topic, OffsetSpec which, IsolationLevel isolation) {
    Map<TopicPartition, OffsetSpec> request = new HashMap<>();
    for (int partition = 0; partition < PARTITIONS; partition++) {
      request.put(new TopicPartition(topic, partition), which);
    }
    Map<TopicPartition, Long> offsets = new HashMap<>();
    await(admin.listOffsets(request, new ListOffsetsOptions(isolation)).all())
        .forEach((partition, found) -> offsets.put(partition, found.offset()));
    return offsets;
  }

  public String address() {
    return address;
  }

  public Child process() {
    return child;
  }

  public Admin admin() {
    return admin;
  }

  public Map<TopicPartition, Long> ends(String topic, IsolationLevel isolation) {
    return offsets(admin, topic, OffsetSpec.latest(), isolation);
  }

  public void createTopic(String name) {
    var topic = new NewTopic(name, PARTITIONS, (short) 1).configs(Map.of("retention.ms", "-1"));
    await(admin.createTopics(List.of(topic)).all());
  }

  public void deleteTopic(String name) {
    await(admin.deleteTopics(List.of(name)).all());
  }

  @Override
  public void close() {
    admin.close();
    child.close();
  }
}
