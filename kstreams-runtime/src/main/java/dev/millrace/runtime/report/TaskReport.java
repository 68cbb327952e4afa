package dev.millrace.runtime.report;

import dev.millrace.engine.order.Position;
import dev.millrace.engine.task.Counts;
import dev.millrace.engine.task.PendingTimer;
import dev.millrace.engine.time.Hint;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A task as of a commit.
 *
 * @param hint how its input partition stood; null for a task that reads an exchange
 */
public record TaskReport(
    int stage,
    Position mark,
    Map<Counts.Key, Long> counts,
    @Nullable Hint hint,
    long lag,
    List<PendingTimer> timers,
    Map<StoreGauge, Long> store) {}
