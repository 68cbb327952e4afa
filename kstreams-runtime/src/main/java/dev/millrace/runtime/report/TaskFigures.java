package dev.millrace.runtime.report;

import dev.millrace.engine.task.Counts;
import dev.millrace.engine.task.PendingTimer;
import dev.millrace.engine.time.Hint;
import java.util.List;
import java.util.Map;

/**
 * A task's report in the plain form that nodes send each other. Times are in microseconds, and
 * {@link #NO_TIME} where there is none yet.
 *
 * @param stage its id, which unlike its index is the same in every plan that has it
 */
public record TaskFigures(
    String stage,
    int task,
    long mark,
    long promise,
    long newest,
    long lag,
    List<Count> counts,
    List<PendingTimer> timers,
    long stateBytes) {
  public static final long NO_TIME = Long.MIN_VALUE;

  /** The measure is text, so that a node can pass over one that a later release has added. */
  public record Count(String measure, String subject, long value) {}

  static TaskFigures of(String stage, int task, TaskReport report) {
    Hint hint = report.hint();
    return new TaskFigures(
        stage,
        task,
        report.mark().time(),
        hint == null ? NO_TIME : hint.promise().time(),
        hint == null ? NO_TIME : hint.newest().time(),
        report.lag(),
        listed(report.counts()),
        report.timers(),
        report.store().getOrDefault(StoreGauge.FILE_BYTES, 0L)
            + report.store().getOrDefault(StoreGauge.MEMTABLE_BYTES, 0L));
  }

  TaskFigures withCounts(Map<Counts.Key, Long> others) {
    return new TaskFigures(
        stage, task, mark, promise, newest, lag, listed(others), timers, stateBytes);
  }

  static List<Count> listed(Map<Counts.Key, Long> counts) {
    return counts.entrySet().stream()
        .map(e -> new Count(e.getKey().measure().name(), e.getKey().subject(), e.getValue()))
        .toList();
  }
}
