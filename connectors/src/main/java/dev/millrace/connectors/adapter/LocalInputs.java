package dev.millrace.connectors.adapter;

import dev.millrace.connectors.registry.RegistryException;
import dev.millrace.engine.local.LocalRun;
import dev.millrace.model.Micros;
import dev.millrace.model.adapter.Incoming;
import dev.millrace.model.adapter.RowReader;
import dev.millrace.model.plan.Adapter;
import dev.millrace.model.plan.Input;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The input adapters of a run without a broker, merged by time. Its methods throw {@link
 * AdapterException}.
 */
public final class LocalInputs implements AutoCloseable {
  private static final int ROWS_PER_TURN = 2_000;

  private final List<Feed> feeds = new ArrayList<>();
  private final @Nullable Clock clock;
  private final boolean alone;
  private long lastRowAt = System.nanoTime();

  /**
   * Opens the adapters.
   *
   * @param clock stamps the rows of streams in arrival time; with none, they are 1 ms apart
   * @param alone whether nothing else feeds their streams, which then end with them
   */
  public LocalInputs(List<Attachment> attachments, @Nullable Clock clock, boolean alone) {
    this.clock = clock;
    this.alone = alone;
    for (Attachment attachment : attachments) {
      try {
        feeds.add(
            new Feed(attachment, attachment.openReader("millrace-run-" + UUID.randomUUID(), null)));
      } catch (IOException e) {
        close();
        throw attachment.failure(e);
      }
    }
  }

  /** Whether the adapter's rows come in real time, as opposed to all at once from a file. */
  public static boolean isLive(Adapter adapter) {
    return !adapter.type().equals("file")
        || adapter.option("RATE").isPresent()
        || adapter.option("LOOP COUNT").orElse("").equals("0")
        || adapter.option("USE CURRENT TIMESTAMP").orElse("").equals("true");
  }

  public boolean hasEnded() {
    return feeds.stream().allMatch(feed -> feed.ended);
  }

  /** Offers the run some of the rows that are ready, and says whether there may be more at once. */
  public boolean offerTo(LocalRun run) throws InterruptedException {
    for (int count = 0; count < ROWS_PER_TURN; count++) {
      Feed earliest = null;
      for (Feed feed : feeds) {
        if (feed.fill(run) && (earliest == null || feed.turn() < earliest.turn())) {
          earliest = feed;
        }
      }
      if (earliest == null) {
        return false;
      }
      earliest.offer(run);
      lastRowAt = System.nanoTime();
    }
    return true;
  }

  /** Lets time pass in a pause as a node would: by the wall clock, or else after both delays. */
  public void pause(LocalRun run) {
    List<Input.Timing> timings = feeds.stream().map(feed -> feed.input.timing()).toList();
    long quiet = (System.nanoTime() - lastRowAt) / 1_000;
    if (clock != null && timings.stream().anyMatch(each -> each.stamp() == Input.Stamp.RECORD)) {
      run.heartbeat(clock.millis() * Micros.PER_MILLI);
      run.settle();
    } else if (timings.stream()
        .allMatch(each -> quiet > Micros.plus(each.outOfOrderDelay(), each.maximumDelay()))) {
      run.settle();
    } else {
      run.flow();
    }
  }

  @Override
  public void close() {
    for (Feed feed : feeds) {
      try {
        feed.reader.close();
      } catch (IOException e) {
        feed.attachment.host().notes().accept(feed.attachment + ": " + Attachment.why(e));
      }
    }
    feeds.clear();
  }

  /** One adapter, read one record ahead. */
  private final class Feed {
    final Attachment attachment;
    final RowReader reader;
    final Input input;
    final int index;
    final IncomingRecords decoder;
    @Nullable Incoming head;
    boolean ended;
    long rows;

    Feed(Attachment attachment, RowReader reader) {
      this.attachment = attachment;
      this.reader = reader;
      input = attachment.input();
      index = attachment.program().inputs().indexOf(input);
      decoder = new IncomingRecords(attachment);
    }

    boolean fill(LocalRun run) throws InterruptedException {
      if (head != null || ended) {
        return head != null;
      }
      try {
        Incoming next = reader.next(Duration.ZERO);
        head = next instanceof Incoming.Encoded record ? decoder.decode(record) : next;
      } catch (IOException | RegistryException e) {
        throw attachment.failure(e);
      }
      if (head == null && reader.hasEnded()) {
        ended = true;
        if (alone && feeds.stream().allMatch(other -> other.index != index || other.ended)) {
          run.finish(index);
        }
      }
      return head != null;
    }

    /** REFERENCE rows and rejections come first. */
    long turn() {
      if (!(head instanceof Incoming.Values values) || input.timing().stamp() == Input.Stamp.NONE) {
        return Long.MIN_VALUE;
      }
      return input.timing().stamp() == Input.Stamp.COLUMN
          ? values.row().getLong(input.timing().column())
          : rows * Micros.PER_MILLI;
    }

    void offer(LocalRun run) {
      Incoming next = Objects.requireNonNull(head);
      if (next instanceof Incoming.Unreadable fault) {
        run.reject(index, 0, fault.place() + ": " + fault.detail(), fault.bytes());
      } else if (next instanceof Incoming.Values values) {
        offer(values, run);
      } else {
        run.skip(index, 0);
      }
      head = null;
    }

    private void offer(Incoming.Values values, LocalRun run) {
      Input.Timing timing = input.timing();
      if (timing.stamp() == Input.Stamp.COLUMN && values.row().isNull(timing.column())) {
        run.reject(index, 0, values.place() + ": the TIMESTAMP COLUMN is NULL", values.bytes());
        return;
      }
      boolean now = clock != null && timing.stamp() == Input.Stamp.RECORD;
      values
          .row()
          .setTime(now ? Objects.requireNonNull(clock).millis() * Micros.PER_MILLI : turn());
      rows++;
      run.offer(index, 0, values.row(), values.bytes());
    }
  }
}
