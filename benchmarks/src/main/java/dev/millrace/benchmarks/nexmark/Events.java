package dev.millrace.benchmarks.nexmark;

import dev.millrace.model.Micros;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Seeded events in time order, with the proportions, hot keys and sizes of Nexmark's defaults. Each
 * depends on the seed and its own number alone, so any range of them can be made on its own.
 *
 * @param perSecond how many events there are in a second of their own time
 */
public record Events(long seed, int perSecond) {
  /** Nexmark's own rate. Above 1,000, events share timestamps. */
  public static final int USUAL_RATE = 10_000;

  /** The side input of q13 has a row for each key below this. */
  public static final int SIDE_KEYS = 10_000;

  /** Just before midnight, so that even a short run has two days in it. */
  private static final long START = Micros.of(Instant.parse("2025-03-03T23:59:30Z"));

  /** A round is one person, three auctions and then bids. */
  private static final int ROUND = 50;

  private static final int AUCTIONS_IN_ROUND = 3;
  private static final int FIRST_ID = 1000;
  private static final int FIRST_CATEGORY = 10;
  private static final int CATEGORIES = 5;
  private static final int OPEN_AUCTIONS = 100;
  private static final int ACTIVE_PEOPLE = 1000;

  /** Events may name so many people or auctions that are still to come. */
  private static final int LEAD = 10;

  /** One id in so many is hot, until the next such id exists. */
  private static final int HOT_EVERY = 100;

  private static final List<String> STATES = List.of("AZ", "CA", "ID", "OR", "WA", "WY");
  private static final List<String> CHANNELS = List.of("Apple", "Baidu", "Facebook", "Google");

  public Stream<Event> first(long count) {
    return LongStream.range(0, count).mapToObj(this::get);
  }

  public Event get(long number) {
    SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() + number);
    long round = number / ROUND;
    long place = number % ROUND;
    if (place == 0) {
      return person(round, timeOf(number), random);
    }
    long newestAuction = round * AUCTIONS_IN_ROUND + Math.min(place, AUCTIONS_IN_ROUND) - 1;
    return place <= AUCTIONS_IN_ROUND
        ? auction(newestAuction, round, timeOf(number), random)
        : bid(newestAuction, round, timeOf(number), random);
  }

  public static String sideValue(long key) {
    return "value-" + key;
  }

  static Class<? extends Event> kindOf(long number) {
    long place = number % ROUND;
    return place == 0
        ? Event.Person.class
        : place <= AUCTIONS_IN_ROUND ? Event.Auction.class : Event.Bid.class;
  }

  long timeOf(long number) {
    return START + number * 1000 / perSecond * Micros.PER_MILLI;
  }

  private static Event person(long index, long time, SplittableRandom random) {
    return new Event.Person(
        FIRST_ID + index,
        letters(random, 5) + " " + letters(random, 7),
        letters(random, 7) + "@" + letters(random, 5) + ".example",
        "%04d %04d %04d %04d".formatted(0, 0, random.nextInt(10_000), random.nextInt(10_000)),
        letters(random, 8),
        STATES.get(random.nextInt(STATES.size())),
        time,
        padding(random, 130));
  }

  private Event auction(long index, long newestPerson, long time, SplittableRandom random) {
    long initialBid = price(random);
    long usualMillis = 1000L * OPEN_AUCTIONS * ROUND / AUCTIONS_IN_ROUND / perSecond;
    return new Event.Auction(
        FIRST_ID + index,
        letters(random, 12),
        letters(random, 50),
        initialBid,
        initialBid + price(random),
        time,
        time + (1 + random.nextLong(Math.max(1, 2 * usualMillis))) * Micros.PER_MILLI,
        random.nextInt(4) > 0 ? hot(newestPerson) : recent(newestPerson, ACTIVE_PEOPLE, random),
        FIRST_CATEGORY + random.nextInt(CATEGORIES),
        padding(random, 390));
  }

  private static Event bid(
      long newestAuction, long newestPerson, long time, SplittableRandom random) {
    long auction =
        random.nextBoolean() ? hot(newestAuction) : recent(newestAuction, OPEN_AUCTIONS, random);
    // The hot bidder is never the hot seller.
    long bidder =
        random.nextInt(4) > 0 ? hot(newestPerson) + 1 : recent(newestPerson, ACTIVE_PEOPLE, random);
    int channel = random.nextBoolean() ? random.nextInt(CHANNELS.size()) : random.nextInt(10_000);
    boolean named = channel < CHANNELS.size();
    String url =
        "https://auctions.example/"
            + String.join("/", letters(random, 5), letters(random, 5), letters(random, 5))
            + "/item.htm?query=1"
            + (named || channel % 10 == 0 ? "" : "&channel_id=" + channel);
    return new Event.Bid(
        auction,
        bidder,
        price(random),
        named ? CHANNELS.get(channel) : "channel-" + channel,
        url,
        time,
        padding(random, 68));
  }

  private static long hot(long newest) {
    return FIRST_ID + newest / HOT_EVERY * HOT_EVERY;
  }

  private static long recent(long newest, int among, SplittableRandom random) {
    return FIRST_ID + random.nextLong(Math.max(0, newest - among), newest + 1 + LEAD);
  }

  /** From one dollar to a million, with each power of ten as likely as the next. */
  private static long price(SplittableRandom random) {
    return Math.round(100 * StrictMath.pow(10, 6 * random.nextDouble()));
  }

  private static String padding(SplittableRandom random, int usualLength) {
    return letters(random, random.nextInt(usualLength * 4 / 5, usualLength * 6 / 5));
  }

  private static String letters(SplittableRandom random, int length) {
    char[] text = new char[length];
    for (int i = 0; i < length; i++) {
      text[i] = (char) ('a' + random.nextInt(26));
    }
    return new String(text);
  }
}
