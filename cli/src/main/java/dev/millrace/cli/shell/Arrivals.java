package dev.millrace.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.millrace.api.RowFeed;
import dev.millrace.connectors.UnreadableException;
import dev.millrace.connectors.json.JsonDecoder;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Input;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Puts the rows of several feeds, each a mix of partitions, in order of time. A feed makes no
 * promise, so each row is held for a second in case an earlier one follows, and a backlog is held
 * until it pauses.
 */
final class Arrivals implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final long HOLD_MILLIS = 1_000;
  private static final long STEP_MILLIS = 100;
  private static final long LONGEST_BACKLOG_MILLIS = 30_000;
  private static final int MOST_HELD = 500_000;

  /**
   * Rows that are stamped this close to the wall clock are live: their clock runs on without them.
   */
  private static final long LIVE_WITHIN_MILLIS = 15_000;

  /** A row, or with none a record that cannot be read. */
  record Arrival(int input, long time, @Nullable Row row, String problem) {}

  private record Held(Arrival arrival, long number) {}

  /** By this instant of the steady clock, a row of this time had come. */
  private record Sighting(long at, long time) {}

  private final BlockingQueue<Arrival> incoming = new ArrayBlockingQueue<>(10_000);
  private final PriorityQueue<Held> held =
      new PriorityQueue<>(
          Comparator.comparingLong((Held each) -> each.arrival().time())
              .thenComparingLong(Held::number));
  private final Deque<Sighting> sightings = new ArrayDeque<>();
  private final List<Thread> readers = new ArrayList<>();
  private volatile @Nullable RuntimeException failure;
  private final long began = millis();
  private boolean backlog;
  private long count;
  private long lastArrivalAt = began;
  private long newest = Long.MIN_VALUE;
  private boolean live;

  Arrivals(boolean backlog) {
    this.backlog = backlog;
  }

  /** Reads a feed from now on, and closes it at the end. */
  void follow(int index, Input input, RowFeed feed) {
    JsonDecoder decoder = new JsonDecoder(input.schema());
    Thread reader = new Thread(() -> read(index, decoder, feed), "millrace-feed-" + input.name());
    reader.setDaemon(true);
    readers.add(reader);
    reader.start();
  }

  /** Waits a moment, and gives the rows that have waited long enough, in order. */
  List<Arrival> awaitRipe() throws InterruptedException {
    take();
    long now = millis();
    backlog &=
        (count == 0 || now - lastArrivalAt < HOLD_MILLIS) && now - began < LONGEST_BACKLOG_MILLIS;
    long upTo = Long.MIN_VALUE;
    while (!backlog && !sightings.isEmpty() && now - sightings.element().at() >= HOLD_MILLIS) {
      upTo = sightings.remove().time();
    }
    List<Arrival> ripe = new ArrayList<>();
    while (!held.isEmpty()
        && (held.element().arrival().time() <= upTo || held.size() > MOST_HELD)) {
      ripe.add(held.remove().arrival());
    }
    return ripe;
  }

  /** How far the time of live rows has moved since the last, or Long.MIN_VALUE. */
  long quietClock() {
    long quiet = millis() - lastArrivalAt - 2 * HOLD_MILLIS;
    return live && held.isEmpty() && quiet > 0 ? newest + quiet * Micros.PER_MILLI : Long.MIN_VALUE;
  }

  @Override
  public void close() {
    readers.forEach(Thread::interrupt);
  }

  private void take() throws InterruptedException {
    long before = count;
    long until = millis() + STEP_MILLIS;
    for (long left = STEP_MILLIS; left > 0; left = until - millis()) {
      Arrival arrival = incoming.poll(left, TimeUnit.MILLISECONDS);
      if (arrival != null) {
        held.add(new Held(arrival, count++));
        newest = Math.max(newest, arrival.time());
      }
    }
    if (count > before) {
      lastArrivalAt = millis();
      live = Math.abs(System.currentTimeMillis() - Micros.toMillis(newest)) < LIVE_WITHIN_MILLIS;
      sightings.add(new Sighting(lastArrivalAt, newest));
    }
    RuntimeException failed = failure;
    if (failed != null) {
      throw failed;
    }
  }

  /** A read of the feed ignores an interruption, but the node gives a sign of life each second. */
  private void read(int input, JsonDecoder decoder, RowFeed feed) {
    Runnable stopIfClosed =
        () -> {
          if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
          }
        };
    try (feed) {
      for (String line = feed.next(stopIfClosed); line != null; line = feed.next(stopIfClosed)) {
        JsonNode event = JSON.readTree(line);
        if (!event.has("tombstone")) {
          incoming.put(arrival(input, decoder, event));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IOException e) {
      failure = new UncheckedIOException("the node sent a malformed row", e);
    } catch (RuntimeException e) {
      failure = e;
    }
  }

  private static Arrival arrival(int input, JsonDecoder decoder, JsonNode event) {
    if (event.has("unreadable")) {
      return new Arrival(input, Long.MIN_VALUE, null, event.path("unreadable").asText());
    }
    try {
      Row row = decoder.decode(event.path("row").toString().getBytes(UTF_8));
      row.setTime(Micros.of(Instant.parse(event.path("time").asText())));
      return new Arrival(input, row.time(), row, "");
    } catch (UnreadableException e) {
      return new Arrival(input, Long.MIN_VALUE, null, String.valueOf(e.getMessage()));
    }
  }

  private static long millis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
