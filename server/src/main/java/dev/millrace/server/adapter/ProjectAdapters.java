package dev.millrace.server.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.connectors.adapter.Attachment;
import dev.millrace.connectors.adapter.Offsets;
import dev.millrace.connectors.adapter.Surroundings;
import dev.millrace.model.plan.Adapter;
import dev.millrace.model.plan.Program;
import dev.millrace.model.status.AdapterStatus;
import dev.millrace.server.kafka.KafkaClients;
import dev.millrace.server.settings.Secrets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The adapters of one project on one node. They go on while the project's stages restart. */
public final class ProjectAdapters implements AutoCloseable {
  private final KafkaClients kafka;
  private final Surroundings host;
  private final String node;
  private final List<HostedAdapter> hosted = new CopyOnWriteArrayList<>();
  private @Nullable Program started;
  private volatile List<String> databases = List.of();

  ProjectAdapters(KafkaClients kafka, Surroundings host, String node) {
    this.kafka = kafka;
    this.host = host;
    this.node = node;
  }

  /**
   * Starts them, unless they run for this very program. Call it before this node starts the
   * program's stages.
   */
  public void start(Program program, String applicationId) {
    if (!hosted.isEmpty() && program.equals(started)) {
      return;
    }
    close();
    started = program;
    databases = program.databases();
    List<HostedAdapter> prepared = new ArrayList<>();
    for (Attachment attachment : Attachment.of(program, host)) {
      AdapterLog log = logOf(attachment, applicationId);
      log.create();
      if (!attachment.isInput()) {
        markStart(attachment.sink().topic(), log);
      }
      prepared.add(new HostedAdapter(attachment, log, node));
    }
    hosted.addAll(prepared);
    prepared.forEach(HostedAdapter::start);
  }

  public List<AdapterStatus> status() {
    return hosted.stream().map(HostedAdapter::status).toList();
  }

  /** What is still unwritten by those output adapters of one program that the next does without. */
  public List<Backlog> backlogsLeftBehind(Program program, Program next, String applicationId) {
    List<AdapterLog> staying =
        Attachment.of(next, host).stream().map(each -> logOf(each, applicationId)).toList();
    List<Backlog> backlogs = new ArrayList<>();
    for (Attachment attachment : Attachment.of(program, host)) {
      AdapterLog log = logOf(attachment, applicationId);
      if (!attachment.isInput() && !staying.contains(log)) {
        Backlog.of(attachment.adapter().name(), attachment.sink().topic(), log)
            .ifPresent(backlogs::add);
      }
    }
    return backlogs;
  }

  /** A sentence for each database that holds the project back on this node. */
  public List<String> outages() {
    return databases.stream()
        .flatMap(service -> Stream.ofNullable(host.databases().outage(service)))
        .map(outage -> Secrets.hide("rows are held back until it answers: " + outage))
        .toList();
  }

  @Override
  public void close() {
    hosted.forEach(HostedAdapter::askToStop);
    try {
      for (HostedAdapter adapter : hosted) {
        adapter.awaitStopped();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    hosted.clear();
  }

  /**
   * Leaves out the rows that the topic held before the adapter was attached. No node publishes
   * before the log has a start, so ends that were read while it was still empty are early enough.
   */
  private void markStart(String topic, AdapterLog log) {
    if (!log.isEmpty()) {
      return;
    }
    Map<Integer, Long> ends = new HashMap<>();
    try (Consumer<byte[], byte[]> consumer = kafka.consumer()) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(partition -> new TopicPartition(topic, partition.partition()))
              .toList();
      consumer.endOffsets(partitions).forEach((each, end) -> ends.put(each.partition(), end));
    }
    if (log.isEmpty()) {
      log.writeStart(Offsets.format(ends));
    }
  }

  /**
   * An adapter keeps its progress while it joins the same stream to the same file or topic, and
   * while the offsets of that progress are those of the same topic.
   */
  private AdapterLog logOf(Attachment attachment, String applicationId) {
    Adapter adapter = attachment.adapter();
    String identity =
        String.join(
            "\n",
            adapter.name(),
            adapter.direction().name(),
            adapter.type(),
            adapter.stream(),
            attachment.isInput() ? "" : attachment.sink().topic(),
            adapter.option("PATH").orElse(""),
            adapter.option("TOPIC").orElse(""));
    return new AdapterLog(
        kafka,
        "%s-adapter-%.30s-%.8s"
            .formatted(
                applicationId,
                adapter.name().replaceAll("[^A-Za-z0-9]", "-"),
                UUID.nameUUIDFromBytes(identity.getBytes(UTF_8))));
  }
}
