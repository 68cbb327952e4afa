package dev.millrace.runtime.streams;

import dev.millrace.engine.snapshot.CommittedState;
import dev.millrace.engine.time.HintBoard;
import dev.millrace.model.plan.Input;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.ProjectStatus.State;
import dev.millrace.runtime.ProjectTopics;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.runtime.report.TaskReports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;

/** The Kafka Streams application of one project, with the thread that watches its inputs. */
public final class Application implements AutoCloseable {
  private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(30);

  private final Deployment deployment;
  private final Admin admin;
  private final KafkaStreams streams;
  private final InputWatch watch;
  private volatile @Nullable String failure;

  public Application(Deployment deployment, RuntimeSettings settings, TaskReports reports) {
    this.deployment = deployment;
    createStateFolder(settings);
    admin = Admin.create(settings.kafka());
    try {
      requirePlannedPartitions();
      OutputTopics topics = OutputTopics.describe(admin, deployment.plan().program());
      HintBoard hints = new HintBoard(deployment.plan());
      HintRelay relay = new HintRelay(deployment, settings, admin, hints);
      watch = new InputWatch(deployment, admin, relay, () -> state() == State.RUNNING);
      streams =
          new KafkaStreams(
              new StageTopology(new Shared(deployment, settings, topics, hints, watch, reports)),
              StreamsProperties.of(deployment, settings, topics),
              new Clients());
    } catch (RuntimeException e) {
      admin.close(Duration.ZERO);
      throw e;
    }
    reports.watch(streams);
    streams.setUncaughtExceptionHandler(this::fail);
  }

  public static void deleteState(Deployment deployment, RuntimeSettings settings) {
    try {
      Utils.delete(settings.stateFolder().resolve(deployment.applicationId()).toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void start() {
    watch.start();
    streams.start();
  }

  public State state() {
    if (failure != null) {
      return State.FAILED;
    }
    return switch (streams.state()) {
      case CREATED, REBALANCING -> State.STARTING;
      case RUNNING -> State.RUNNING;
      case PENDING_SHUTDOWN, NOT_RUNNING -> State.STOPPED;
      case PENDING_ERROR, ERROR -> State.FAILED;
    };
  }

  public @Nullable String failure() {
    return failure;
  }

  public CommittedState committedState() {
    return new CommittedStores(deployment.plan(), streams);
  }

  @Override
  public void close() {
    streams.close(
        CloseOptions.timeout(CLOSE_PATIENCE)
            .withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP));
    watch.close();
    admin.close(Duration.ZERO);
  }

  /** Kafka Streams would, but of two projects that start at once it fails the one that loses. */
  private static void createStateFolder(RuntimeSettings settings) {
    try {
      Files.createDirectories(settings.stateFolder());
    } catch (IOException e) {
      throw new UncheckedIOException("cannot create the folder " + settings.stateFolder(), e);
    }
  }

  /** Positions and keys depend on the partition counts that the plan was made for. */
  private void requirePlannedPartitions() {
    List<Input> inputs = deployment.plan().program().inputs();
    Map<String, Integer> counts =
        new ProjectTopics(admin).partitionCounts(inputs.stream().map(Input::topic).toList());
    for (int input = 0; input < inputs.size(); input++) {
      String topic = deployment.topicOf(input);
      int planned = deployment.plan().stages().get(input).tasks();
      int found = counts.getOrDefault(topic, 0);
      if (found != planned) {
        throw new KafkaException(
            "topic %s has %d partitions, and had %d when the project was deployed; drop the project and deploy it again"
                .formatted(topic, found, planned));
      }
    }
  }

  private synchronized StreamThreadExceptionResponse fail(Throwable thrown) {
    if (failure == null) {
      Throwable cause = thrown;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      failure = cause.getMessage() != null ? cause.getMessage() : cause.toString();
    }
    return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
  }
}
