package dev.millrace.server.adapter;

import dev.millrace.connectors.adapter.Attachment;
import dev.millrace.model.plan.Adapter;
import dev.millrace.model.status.AdapterStatus;
import dev.millrace.server.settings.Secrets;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What an adapter's threads tell of it, for any thread to read. */
final class Gauge {
  private static final Duration STALL = Duration.ofSeconds(5);

  enum State {
    UNASSIGNED,
    STARTING,
    RUNNING,
    WAITING,
    FAILED,
    FINISHED
  }

  private State state = State.UNASSIGNED;
  private @Nullable String failure;
  private long rows;
  private long rejected;
  private long lag;
  private boolean writing;
  private long writingSince;

  /** Says whether this is news. */
  synchronized boolean set(State newState, @Nullable String why) {
    boolean news = newState != state || (why != null && !why.equals(failure));
    state = newState;
    failure = why;
    writing = false;
    if (newState == State.UNASSIGNED) {
      rows = 0;
      lag = 0;
    }
    return news;
  }

  synchronized void writing() {
    writing = true;
    writingSince = System.nanoTime();
  }

  /** Takes note of rows that are done, which ends any failure. */
  synchronized void done(long count) {
    set(State.RUNNING, null);
    rows += count;
  }

  synchronized void rejected(long count) {
    rejected = count;
  }

  synchronized void behind(long offsets) {
    lag = offsets;
  }

  synchronized AdapterStatus status(Attachment attachment, String node) {
    Adapter adapter = attachment.adapter();
    long waited = writing ? System.nanoTime() - writingSince : 0;
    boolean stalled = waited > STALL.toNanos();
    return new AdapterStatus(
        adapter.name(),
        adapter.type(),
        adapter.direction().name().toLowerCase(Locale.ROOT),
        attachment.streamName(),
        (stalled ? State.WAITING : state).name().toLowerCase(Locale.ROOT),
        state == State.UNASSIGNED ? "" : node,
        rows,
        rejected,
        lag,
        stalled
            ? "its destination has not taken a batch for %d s"
                .formatted(Duration.ofNanos(waited).toSeconds())
            : failure == null ? null : Secrets.hide(failure));
  }
}
