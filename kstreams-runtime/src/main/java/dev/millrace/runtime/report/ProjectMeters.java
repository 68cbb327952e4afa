package dev.millrace.runtime.report;

import dev.millrace.model.ErrorStream.Reason;
import dev.millrace.model.plan.Program;
import dev.millrace.runtime.ProjectStatus;
import dev.millrace.runtime.ProjectStatus.InputStatus;
import dev.millrace.runtime.ProjectStatus.OutputStatus;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** Shows a project's status as metrics. They are worked out when scraped, never for a row. */
public final class ProjectMeters implements AutoCloseable {
  private final Supplier<ProjectStatus> status;
  private final MeterRegistry registry;
  private final Tags project;
  private final List<Meter> meters = new ArrayList<>();

  public ProjectMeters(Program program, Supplier<ProjectStatus> status, MeterRegistry registry) {
    this.status = status;
    this.registry = registry;
    project = Tags.of("project", program.project());
    counter(
        "millrace.records.read",
        project,
        now -> now.inputs().stream().mapToLong(InputStatus::read).sum());
    counter(
        "millrace.rows.written",
        project,
        now -> now.outputs().stream().mapToLong(OutputStatus::written).sum());
    for (Reason reason : Reason.values()) {
      counter(
          "millrace.rows.rejected",
          project.and("reason", reason.word()),
          now -> now.rejected().getOrDefault(reason.word(), 0L));
    }
    gauge("millrace.input.lag", now -> now.inputs().stream().mapToLong(InputStatus::lag).sum());
    gauge("millrace.project.running", now -> now.state() == ProjectStatus.State.RUNNING ? 1 : 0);
  }

  @Override
  public void close() {
    meters.forEach(registry::remove);
  }

  private void counter(String name, Tags tags, ToDoubleFunction<ProjectStatus> value) {
    meters.add(
        FunctionCounter.builder(name, status, source -> value.applyAsDouble(source.get()))
            .tags(tags)
            .register(registry));
  }

  private void gauge(String name, ToDoubleFunction<ProjectStatus> value) {
    meters.add(
        Gauge.builder(name, status, source -> value.applyAsDouble(source.get()))
            .tags(project)
            .register(registry));
  }
}
