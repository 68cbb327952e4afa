package dev.millrace.server.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.cases.Backlog;
import dev.millrace.cases.CaseRun;
import dev.millrace.connectors.json.JsonDecoder;
import dev.millrace.model.Answer;
import dev.millrace.model.ErrorStream;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.SnapshotQuery;
import dev.millrace.model.text.Timestamps;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.RecordHeaderNames;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.runtime.project.KafkaProject;
import dev.millrace.runtime.report.ProjectStatus;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** One case as a project on a broker. It starts once its first backlog is in the topics. */
final class KafkaRun implements CaseRun {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Deployment deployment;
  private final Program program;
  private final RuntimeSettings settings;
  private final ProjectTopics topics;
  private final KafkaProducer<byte[], byte[]> producer;
  private final KafkaProject project;
  private boolean started;
  private volatile boolean closed;

  KafkaRun(Deployment deployment, RuntimeSettings settings, Admin admin) {
    this.deployment = deployment;
    this.settings = settings;
    program = deployment.plan().program();
    topics = new ProjectTopics(admin);
    project = new KafkaProject(deployment, settings, new SimpleMeterRegistry());
    Map<String, Object> properties = new HashMap<>(settings.kafka());
    properties.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, deployment.applicationId() + "-rows");
    properties.put(
        ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
        ProjectTopics.batchBytes(settings.limits().recordBytes()));
    producer =
        new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
  }

  @Override
  public void deliver(Backlog backlog) {
    feed(backlog);
    awaitSettled();
  }

  /** Excludes {@link #close}, so that no topic is made after the others have been deleted. */
  private synchronized void feed(Backlog backlog) {
    if (closed) {
      throw new IllegalStateException("the tests were interrupted");
    }
    if (!started) {
      topics.create(deployment.plan());
      producer.initTransactions();
    }
    produce(backlog);
    if (!started) {
      started = true;
      project.start();
    }
  }

  @Override
  public Answer query(SnapshotQuery query) {
    return project.query(query);
  }

  @Override
  public List<Row> published(String stream) {
    for (Operator.Sink sink : program.operators(Operator.Sink.class)) {
      if (sink.source().channel().equals(stream)) {
        return rows(sink.topic(), program.channel(stream).schema());
      }
    }
    return rows(program.errorTopic(), ErrorStream.SCHEMA);
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    producer.close(Duration.ZERO);
    project.close();
    project.deleteLocalState();
    topics.deleteInternal(deployment.applicationId());
    closed = true;
  }

  boolean isClosed() {
    return closed;
  }

  /** In one transaction, so that no partition looks read to its end while another's rows show. */
  private void produce(Backlog backlog) {
    producer.beginTransaction();
    for (Backlog.Entry entry : backlog.records()) {
      byte[] value = entry.json().getBytes(UTF_8);
      send(entry.input(), entry.partition(), RecordHeaderNames.TIME, entry.time(), value);
    }
    backlog.clock().ifPresent(this::sendHeartbeats);
    producer.commitTransaction();
  }

  private void sendHeartbeats(long clock) {
    for (int input = 0; input < program.inputs().size(); input++) {
      for (int task = 0; task < deployment.plan().stages().get(input).tasks(); task++) {
        send(input, task, RecordHeaderNames.CLOCK, clock, null);
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the commit.
  private void send(int input, int partition, String header, long time, byte @Nullable [] value) {
    long millis = Math.max(0, Micros.toMillis(time));
    var record =
        new ProducerRecord<byte[], byte[]>(
            deployment.topicOf(input), partition, millis, null, value);
    record.headers().add(header, Timestamps.format(time).getBytes(UTF_8));
    producer.send(record);
  }

  private void awaitSettled() {
    try {
      if (!project.awaitSettled(PATIENCE)) {
        ProjectStatus status = project.status();
        throw new IllegalStateException(
            status.failure() != null
                ? "the project failed: " + status.failure()
                : "the project did not finish its input in %d s: %s"
                    .formatted(PATIENCE.toSeconds(), status));
      }
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  private List<Row> rows(String topic, Schema schema) {
    JsonDecoder decoder = new JsonDecoder(schema);
    List<Row> rows = new ArrayList<>();
    CommittedRecords.read(
        settings.kafka(),
        topic,
        record ->
            rows.add(decoder.decode(record.value()).at(record.timestamp() * Micros.PER_MILLI)));
    return rows;
  }
}
