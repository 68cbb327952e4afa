package dev.millrace.runtime.report;

import dev.millrace.model.ErrorStream.Reason;
import dev.millrace.model.Micros;
import dev.millrace.model.status.Diagnosis;
import dev.millrace.runtime.report.ProjectStatus.InputStatus;
import dev.millrace.runtime.report.ProjectStatus.OutputStatus;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Shows a project's share of this node as metrics. They are worked out when scraped, never for a
 * row. Counters count what this node has done, so a task that moves makes no rate jump.
 */
public final class ProjectMeters implements AutoCloseable {
  /** One reading serves a whole scrape. */
  private static final long READING_LASTS_MICROS = 250 * Micros.PER_MILLI;

  private record Series(String name, Tags tags, boolean counter) {}

  private final TaskReports reports;
  private final MeterRegistry registry;
  private final Tags project;
  private final List<Meter> meters = new ArrayList<>();
  private Map<Series, Double> reading = Map.of();
  private long staleAt;

  public ProjectMeters(TaskReports reports, MeterRegistry registry) {
    this.reports = reports;
    this.registry = registry;
    project = Tags.of("project", reports.plan().program().project());
    for (Series series : new Reading().values.keySet()) {
      meters.add(
          series.counter()
              ? FunctionCounter.builder(series.name(), this, self -> self.value(series))
                  .tags(series.tags())
                  .register(registry)
              : Gauge.builder(series.name(), this, self -> self.value(series))
                  .tags(series.tags())
                  .register(registry));
    }
  }

  @Override
  public void close() {
    meters.forEach(registry::remove);
  }

  private synchronized double value(Series series) {
    if (SteadyClock.micros() >= staleAt) {
      reading = new Reading().values;
      staleAt = SteadyClock.micros() + READING_LASTS_MICROS;
    }
    return reading.getOrDefault(series, Double.NaN);
  }

  /** Every series with its value. Which series there are depends on the plan alone. */
  private final class Reading {
    final Map<Series, Double> values = new LinkedHashMap<>();

    Reading() {
      Totals totals = reports.doneHere();
      rows(totals);
      tasks(totals, reports.share());
      for (StoreGauge gauge : StoreGauge.values()) {
        String name = gauge.name().toLowerCase(Locale.ROOT).replace('_', '.');
        gauge("millrace.rocksdb." + name, project, (double) reports.sum(gauge));
      }
      Map<KafkaFigure, Double> kafka = reports.kafka();
      for (KafkaFigure figure : KafkaFigure.values()) {
        values.put(
            new Series(figure.meter(), project, figure.isCounter()),
            kafka.getOrDefault(figure, 0.0));
      }
    }

    private void rows(Totals totals) {
      for (InputStatus input : totals.inputs()) {
        Tags stream = project.and("stream", input.stream());
        counter("millrace.records.read", stream, input.read());
        gauge("millrace.input.lag", stream, (double) input.lag());
      }
      for (OutputStatus output : totals.outputs()) {
        counter("millrace.rows.written", project.and("stream", output.stream()), output.written());
      }
      Map<String, Long> rejected = totals.rejected();
      for (Reason reason : Reason.values()) {
        Tags tags = project.and("reason", reason.word());
        counter("millrace.rows.rejected", tags, rejected.getOrDefault(reason.word(), 0L));
      }
      for (Diagnosis.Statement statement : totals.statements()) {
        Tags into = project.and("statement", statement.into());
        counter("millrace.statement.rows.in", into, statement.rowsIn());
        counter("millrace.statement.rows.out", into, statement.rowsOut());
        counter("millrace.statement.rejected", into, statement.rejected());
      }
    }

    private void tasks(Totals totals, Share share) {
      Instant clock = totals.clock();
      gauge(
          "millrace.clock.seconds",
          project,
          clock == null ? Double.NaN : (double) Micros.of(clock) / 1e6);
      gauge("millrace.tasks.active", project, totals.tasks());
      gauge("millrace.tasks.planned", project, totals.plannedTasks());
      gauge("millrace.tasks.standby", project, share.standbyTasks());
      gauge(
          "millrace.restore.remaining",
          project,
          (double) share.restoring().stream().mapToLong(each -> each.total() - each.done()).sum());
    }

    private void counter(String name, Tags tags, long value) {
      values.put(new Series(name, tags, true), (double) value);
    }

    private void gauge(String name, Tags tags, double value) {
      values.put(new Series(name, tags, false), value);
    }
  }
}
