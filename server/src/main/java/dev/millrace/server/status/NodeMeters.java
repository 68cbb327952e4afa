package dev.millrace.server.status;

import dev.millrace.runtime.RuntimeSettings;
import dev.millrace.runtime.report.ProjectStatus.State;
import dev.millrace.runtime.streams.RocksDbMemory;
import dev.millrace.server.peers.Peers;
import dev.millrace.server.project.HostedProject;
import dev.millrace.server.project.Supervisor;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The metrics of a node as a whole. They need no answer from Kafka, so they outlast an outage. */
public final class NodeMeters implements AutoCloseable {
  private final PrometheusMeterRegistry registry;
  private final Supervisor supervisor;
  private final JvmGcMetrics collector = new JvmGcMetrics();
  private final MultiGauge states;
  private final MultiGauge restarts;

  public NodeMeters(
      PrometheusMeterRegistry registry,
      Supervisor supervisor,
      Peers peers,
      RuntimeSettings settings,
      long budgetBytes,
      Path folder) {
    this.registry = registry;
    this.supervisor = supervisor;
    List.of(
            collector,
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new FileDescriptorMetrics(),
            new UptimeMetrics())
        .forEach(binder -> binder.bindTo(registry));
    states = MultiGauge.builder("millrace.project.state").register(registry);
    restarts = MultiGauge.builder("millrace.project.restarts").register(registry);
    File disk = folder.toFile();
    gauge("millrace.nodes", () -> peers.members().size());
    gauge("millrace.kafka.silence.seconds", () -> peers.kafkaSilence().toSeconds());
    gauge("millrace.memory.budget.bytes", () -> budgetBytes);
    gauge("millrace.memory.cache.bytes", settings.cache()::usedBytes);
    gauge("millrace.memory.rocksdb.bytes", RocksDbMemory::usedBytes);
    gauge("millrace.disk.free.bytes", disk::getUsableSpace);
    gauge("millrace.disk.size.bytes", disk::getTotalSpace);
  }

  /** All metrics, in Prometheus's text format. */
  public synchronized String scrape() {
    List<MultiGauge.Row<?>> stateRows = new ArrayList<>();
    List<MultiGauge.Row<?>> restartRows = new ArrayList<>();
    for (HostedProject project : supervisor.hosted()) {
      HostedProject.Standing standing = project.standing();
      Tags tags = Tags.of("project", project.entry().name());
      for (State state : State.values()) {
        Tags ofState = tags.and("state", state.name().toLowerCase(Locale.ROOT));
        stateRows.add(MultiGauge.Row.of(ofState, state == standing.state() ? 1 : 0));
      }
      restartRows.add(MultiGauge.Row.of(tags, standing.restarts()));
    }
    states.register(stateRows, true);
    restarts.register(restartRows, true);
    return registry.scrape();
  }

  @Override
  public void close() {
    collector.close();
  }

  private void gauge(String name, Supplier<Number> value) {
    Gauge.builder(name, value).register(registry);
  }
}
