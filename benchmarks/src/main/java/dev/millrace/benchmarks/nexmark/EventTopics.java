package dev.millrace.benchmarks.nexmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.benchmarks.comparison.Backlog;
import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.model.Micros;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * The events on a broker. Those of one millisecond share a partition, so every engine sees them in
 * the same order.
 *
 * @param count how many events there are
 * @param withBids among how many of the last of them the bids are loaded too
 */
record EventTopics(Events events, int count, int withBids) {
  static final String PEOPLE = "nexmark.person";
  static final String AUCTIONS = "nexmark.auction";
  static final String BIDS = "nexmark.bid";
  static final String SIDE = "nexmark.side";

  /** By then every auction, slice and session has ended. */
  private static final Duration AFTERWARDS = Duration.ofSeconds(30);

  long milliOf(int number) {
    return Micros.toMillis(events.timeOf(number));
  }

  void load(Broker broker) {
    System.err.printf(Locale.ROOT, "Loading %,d events, the last %,d with bids%n", count, withBids);
    try (Backlog side = new Backlog(broker, SIDE)) {
      for (int key = 0; key < Events.SIDE_KEYS; key++) {
        side.add(
            milliOf(0), String.valueOf(key), (key + "," + Events.sideValue(key)).getBytes(UTF_8));
      }
    }
    List.<Runnable>of(
            () -> load(broker, PEOPLE, Event.Person.class, 0),
            () -> load(broker, AUCTIONS, Event.Auction.class, 0),
            () -> load(broker, BIDS, Event.Bid.class, count - withBids))
        .parallelStream()
        .forEach(Runnable::run);
  }

  private void load(Broker broker, String topic, Class<? extends Event> kind, int from) {
    try (Backlog backlog = new Backlog(broker, topic)) {
      for (int number = from; number < count; number++) {
        if (Events.kindOf(number) == kind) {
          long milli = milliOf(number);
          byte[] json = EventFiles.json(events.get(number)).getBytes(UTF_8);
          backlog.add(milli, Math.floorMod(milli, Broker.PARTITIONS), json);
        }
      }
      backlog.end(milliOf(count) + AFTERWARDS.toMillis());
    }
  }
}
