package dev.millrace.runtime.streams;

import dev.millrace.connectors.registry.RegistryException;
import dev.millrace.engine.order.BrokenExchangeException;
import dev.millrace.model.Micros;
import dev.millrace.runtime.Deployment;
import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.runtime.TopicException;
import dev.millrace.runtime.report.SteadyClock;
import dev.millrace.runtime.report.TaskReports;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.streams.errors.MissingSourceTopicException;
import org.apache.kafka.streams.errors.ProcessorStateException;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler;
import org.jspecify.annotations.Nullable;
import org.rocksdb.RocksDBException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides what the failure of a stream thread means. The thread is replaced, and its tasks go on
 * from their last commit, unless that cannot help or has just been tried in vain.
 */
final class Failures implements StreamsUncaughtExceptionHandler {
  private static final Logger LOG = LoggerFactory.getLogger(Failures.class);
  private static final long MEMORY_MICROS = 300 * Micros.PER_SECOND;
  private static final int MOST_REPLACEMENTS = 3;
  private static final List<Class<?>> LASTING =
      List.of(
          BrokenExchangeException.class,
          TopicException.class,
          RegistryException.class,
          MissingSourceTopicException.class,
          AuthenticationException.class,
          AuthorizationException.class,
          Error.class);

  private record Replacement(long at, String why) {}

  private final Deployment deployment;
  private final RuntimeSettings settings;
  private final TaskReports reports;
  private final List<Replacement> replacements = new ArrayList<>();
  private volatile @Nullable String failure;
  private volatile boolean stateIsSuspect;

  Failures(Deployment deployment, RuntimeSettings settings, TaskReports reports) {
    this.deployment = deployment;
    this.settings = settings;
    this.reports = reports;
  }

  /** Why the project has stopped on this node, if it has. */
  @Nullable String failure() {
    return failure;
  }

  /** Whether the state folder failed, so that it is best rebuilt from Kafka. */
  boolean stateIsSuspect() {
    return stateIsSuspect;
  }

  @Override
  public synchronized StreamThreadExceptionResponse handle(Throwable thrown) {
    String why = describe(thrown);
    long now = SteadyClock.micros();
    replacements.removeIf(earlier -> now - earlier.at() > MEMORY_MICROS);
    if (failure != null
        || isOfDisk(thrown)
        || LASTING.stream().anyMatch(kind -> has(thrown, kind))
        || replacements.size() == MOST_REPLACEMENTS
        || replacements.stream().anyMatch(earlier -> earlier.why().equals(why))) {
      fail(thrown);
      return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
    }
    replacements.add(new Replacement(now, why));
    LOG.warn(
        "a thread of {} failed, and is replaced: {}",
        deployment.plan().program().project(),
        why,
        thrown);
    reports.warn(
        "a stream thread on %s failed, and was replaced: %s".formatted(settings.nodeId(), why));
    return StreamThreadExceptionResponse.REPLACE_THREAD;
  }

  /** Takes note of a failure that stops the project, unless another came first. */
  synchronized void fail(Throwable thrown) {
    stateIsSuspect |= isOfDisk(thrown);
    if (failure == null) {
      failure = describe(thrown);
    }
  }

  private String describe(Throwable thrown) {
    List<Throwable> causes = causes(thrown);
    Throwable root = causes.get(causes.size() - 1);
    String why = root.getMessage() != null ? root.getMessage() : root.toString();
    if (isOfDisk(thrown)) {
      return "the state folder %s has failed (%s); the node rebuilds it from Kafka, so check its disk if this lasts"
          .formatted(settings.stateFolder(), why);
    }
    if (has(thrown, BrokenExchangeException.class) || why.contains("has invalid partitions")) {
      return why
          + "; if an internal topic was deleted or changed, drop the project and deploy it again";
    }
    return has(thrown, MissingSourceTopicException.class)
        ? "a topic that the project reads has been deleted: " + why
        : why;
  }

  private static boolean isOfDisk(Throwable thrown) {
    return has(thrown, RocksDBException.class)
        || (has(thrown, ProcessorStateException.class) && has(thrown, IOException.class));
  }

  private static boolean has(Throwable thrown, Class<?> kind) {
    return causes(thrown).stream().anyMatch(kind::isInstance);
  }

  private static List<Throwable> causes(Throwable thrown) {
    List<Throwable> causes = new ArrayList<>();
    for (Throwable cause = thrown;
        cause != null && !causes.contains(cause);
        cause = cause.getCause()) {
      causes.add(cause);
    }
    return causes;
  }
}
