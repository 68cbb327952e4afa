package dev.millrace.benchmarks.nexmark;

import dev.millrace.benchmarks.nexmark.Event.Auction;
import dev.millrace.benchmarks.nexmark.Event.Bid;
import dev.millrace.benchmarks.nexmark.Event.Person;
import dev.millrace.model.Micros;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows that each query must publish once the clock has run out, updates included, computed from
 * what the query means and without the engine. They come in no particular order. Where bids share a
 * timestamp, the updates are those of taking them as they are listed.
 */
public final class Answers {
  private static final long TEN_SECONDS = 10 * Micros.PER_SECOND;
  private static final double EURO = 0.908;
  private static final List<String> CHANNELS = List.of("apple", "google", "facebook", "baidu");

  private final Map<Long, Person> people = new HashMap<>();
  private final Map<Long, Auction> auctions = new HashMap<>();
  private final List<Bid> bids = new ArrayList<>();

  public Answers(List<Event> events) {
    for (Event event : events) {
      if (event instanceof Person person) {
        people.put(person.id(), person);
      } else if (event instanceof Auction auction) {
        auctions.put(auction.id(), auction);
      } else {
        bids.add((Bid) event);
      }
    }
  }

  public List<List<Object>> of(String query) {
    Stream<List<Object>> rows =
        switch (query) {
          case "q0" ->
              each(
                  bid ->
                      row(bid.auction(), bid.bidder(), bid.price(), bid.dateTime(), bid.extra()));
          case "q1" ->
              each(
                  bid ->
                      row(
                          bid.auction(),
                          bid.bidder(),
                          EURO * bid.price(),
                          bid.dateTime(),
                          bid.extra()));
          case "q2" ->
              bids.stream()
                  .filter(bid -> bid.auction() % 123 == 0)
                  .map(bid -> row(bid.auction(), bid.price()));
          case "q3" -> localItems();
          case "q4" -> averageByCategory();
          case "q5" -> hotItems();
          case "q6" -> averageBySeller();
          case "q7" -> highestBids();
          case "q8" -> newSellers();
          case "q9" -> winningBids();
          case "q10" ->
              each(
                  bid ->
                      row(
                          bid.auction(),
                          bid.bidder(),
                          bid.price(),
                          bid.dateTime(),
                          bid.extra(),
                          day(bid),
                          minute(bid)));
          case "q11" -> sessions();
          case "q12" -> bidsOfBidders();
          case "q13" ->
              each(
                  bid ->
                      row(
                          bid.auction(),
                          bid.bidder(),
                          bid.price(),
                          bid.dateTime(),
                          Events.sideValue(bid.auction() % Events.SIDE_KEYS)));
          case "q14" -> calculations();
          case "q15" -> running(bid -> row(day(bid)), (bid, totals) -> totals.counts());
          case "q16" ->
              running(
                  bid -> row(bid.channel(), day(bid)),
                  (bid, totals) -> both(row(minute(bid)), totals.counts()));
          case "q17" ->
              running(bid -> row(bid.auction(), day(bid)), (bid, totals) -> totals.prices());
          case "q18" -> each(Bid::values);
          case "q19" -> topTen();
          case "q20" -> expandedBids();
          case "q21" -> bids.stream().flatMap(Answers::withChannelId);
          case "q22" ->
              each(
                  bid ->
                      both(
                          withChannel(bid),
                          List.<Object>copyOf(
                              Arrays.asList(bid.url().split("/", -1)).subList(3, 6))));
          default -> throw new IllegalArgumentException("Nexmark has no query " + query);
        };
    return rows.toList();
  }

  private Stream<List<Object>> each(Function<Bid, List<Object>> row) {
    return bids.stream().map(row);
  }

  private Stream<List<Object>> localItems() {
    List<List<Object>> rows = new ArrayList<>();
    for (Auction auction : auctions.values()) {
      Person seller = people.get(auction.seller());
      if (auction.category() == 10
          && seller != null
          && Set.of("OR", "ID", "CA").contains(seller.state())) {
        rows.add(row(seller.name(), seller.city(), seller.state(), auction.id()));
      }
    }
    return rows.stream();
  }

  private List<Bid> validBids() {
    return bids.stream()
        .filter(bid -> auctions.containsKey(bid.auction()))
        .filter(bid -> auctionOf(bid).dateTime() <= bid.dateTime())
        .filter(bid -> bid.dateTime() <= auctionOf(bid).expires())
        .toList();
  }

  private Auction auctionOf(Bid bid) {
    return Objects.requireNonNull(auctions.get(bid.auction()));
  }

  private Stream<List<Object>> averageByCategory() {
    Map<Long, Map<Long, Long>> best = new HashMap<>();
    Map<Long, Long> sums = new HashMap<>();
    List<List<Object>> rows = new ArrayList<>();
    for (Bid bid : validBids()) {
      long category = auctionOf(bid).category();
      Map<Long, Long> prices = best.computeIfAbsent(category, unused -> new HashMap<>());
      long before = prices.getOrDefault(bid.auction(), 0L);
      long rise = prices.merge(bid.auction(), bid.price(), Math::max) - before;
      rows.add(row(category, (double) sums.merge(category, rise, Long::sum) / prices.size()));
    }
    return rows.stream();
  }

  private Stream<List<Object>> hotItems() {
    long slide = 2 * Micros.PER_SECOND;
    Map<Long, Map<Long, Long>> counts = new HashMap<>();
    for (Bid bid : bids) {
      for (long start = floor(bid.dateTime(), slide);
          start + TEN_SECONDS > bid.dateTime();
          start -= slide) {
        counts
            .computeIfAbsent(start, unused -> new HashMap<>())
            .merge(bid.auction(), 1L, Long::sum);
      }
    }
    List<List<Object>> rows = new ArrayList<>();
    for (Map<Long, Long> slice : counts.values()) {
      long most = Collections.max(slice.values());
      slice.keySet().stream()
          .filter(id -> slice.getOrDefault(id, 0L) == most)
          .forEach(id -> rows.add(row(id, most)));
    }
    return rows.stream();
  }

  private Stream<List<Object>> averageBySeller() {
    Map<Auction, Long> sold = new HashMap<>();
    validBids().forEach(bid -> sold.merge(auctionOf(bid), bid.price(), Math::max));
    List<Auction> closing = new ArrayList<>(sold.keySet());
    closing.sort(Comparator.comparingLong(Auction::expires).thenComparingLong(Auction::id));
    Map<Long, List<Long>> prices = new HashMap<>();
    List<List<Object>> rows = new ArrayList<>();
    for (Auction auction : closing) {
      List<Long> all = prices.computeIfAbsent(auction.seller(), unused -> new ArrayList<>());
      all.add(sold.get(auction));
      List<Long> lastTen = all.subList(Math.max(0, all.size() - 10), all.size());
      rows.add(
          row(
              auction.seller(),
              lastTen.stream().collect(Collectors.averagingLong(price -> price))));
    }
    return rows.stream();
  }

  private Stream<List<Object>> highestBids() {
    Map<Long, Long> highest = new HashMap<>();
    bids.forEach(bid -> highest.merge(floor(bid.dateTime(), TEN_SECONDS), bid.price(), Math::max));
    return bids.stream()
        .filter(bid -> bid.price() == highest.getOrDefault(floor(bid.dateTime(), TEN_SECONDS), 0L))
        .map(bid -> row(bid.auction(), bid.price(), bid.bidder(), bid.dateTime(), bid.extra()));
  }

  private Stream<List<Object>> newSellers() {
    Set<List<Object>> selling = new HashSet<>();
    auctions
        .values()
        .forEach(each -> selling.add(row(each.seller(), floor(each.dateTime(), TEN_SECONDS))));
    return people.values().stream()
        .filter(person -> selling.contains(row(person.id(), floor(person.dateTime(), TEN_SECONDS))))
        .map(person -> row(person.id(), person.name(), floor(person.dateTime(), TEN_SECONDS)));
  }

  private Stream<List<Object>> winningBids() {
    Map<Long, Long> best = new HashMap<>();
    List<List<Object>> rows = new ArrayList<>();
    for (Bid bid : validBids()) {
      if (bid.price() > best.getOrDefault(bid.auction(), 0L)) {
        best.put(bid.auction(), bid.price());
        rows.add(
            both(
                auctionOf(bid).values(),
                row(bid.auction(), bid.bidder(), bid.price(), bid.dateTime(), bid.extra())));
      }
    }
    return rows.stream();
  }

  private Stream<List<Object>> sessions() {
    List<List<Object>> rows = new ArrayList<>();
    for (List<Bid> own : bids.stream().collect(Collectors.groupingBy(Bid::bidder)).values()) {
      int first = 0;
      for (int next = 1; next <= own.size(); next++) {
        long end = own.get(next - 1).dateTime() + TEN_SECONDS;
        if (next == own.size() || own.get(next).dateTime() >= end) {
          rows.add(row(own.get(0).bidder(), (long) next - first, own.get(first).dateTime(), end));
          first = next;
        }
      }
    }
    return rows.stream();
  }

  /** Takes each bid's own time for the timestamp of its record. */
  private Stream<List<Object>> bidsOfBidders() {
    Map<List<Long>, Long> counts = new HashMap<>();
    bids.forEach(
        bid ->
            counts.merge(List.of(bid.bidder(), floor(bid.dateTime(), TEN_SECONDS)), 1L, Long::sum));
    List<List<Object>> rows = new ArrayList<>();
    counts.forEach(
        (key, count) -> rows.add(row(key.get(0), count, key.get(1), key.get(1) + TEN_SECONDS)));
    return rows.stream();
  }

  private Stream<List<Object>> calculations() {
    List<List<Object>> rows = new ArrayList<>();
    for (Bid bid : bids) {
      double price = EURO * bid.price();
      int hour = timeOf(bid).getHour();
      String type =
          hour == 7 || hour == 19 ? "otherTime" : hour > 7 && hour < 19 ? "dayTime" : "nightTime";
      long letters = bid.extra().chars().filter(letter -> letter == 'c').count();
      if (price > 1_000_000 && price < 50_000_000) {
        rows.add(
            row(bid.auction(), bid.bidder(), price, type, bid.dateTime(), bid.extra(), letters));
      }
    }
    return rows.stream();
  }

  /** For each bid, its key and then what is read of the bids with that key so far. */
  private Stream<List<Object>> running(
      Function<Bid, List<Object>> keyOf, BiFunction<Bid, Totals, List<Object>> read) {
    Map<List<Object>, Totals> groups = new HashMap<>();
    List<List<Object>> rows = new ArrayList<>();
    for (Bid bid : bids) {
      Totals totals = groups.computeIfAbsent(keyOf.apply(bid), unused -> new Totals());
      totals.add(bid);
      rows.add(both(keyOf.apply(bid), read.apply(bid, totals)));
    }
    return rows.stream();
  }

  /** A bid that enters the ten is published with its rank, and so is each that it pushes down. */
  private Stream<List<Object>> topTen() {
    Map<Long, List<Bid>> rankings = new HashMap<>();
    List<List<Object>> rows = new ArrayList<>();
    for (Bid bid : bids) {
      List<Bid> ranking = rankings.computeIfAbsent(bid.auction(), unused -> new ArrayList<>());
      int place = (int) ranking.stream().filter(other -> other.price() >= bid.price()).count();
      ranking.add(place, bid);
      ranking.subList(Math.min(10, ranking.size()), ranking.size()).clear();
      for (int index = place; index < ranking.size(); index++) {
        rows.add(both(ranking.get(index).values(), row(index + 1L)));
      }
    }
    return rows.stream();
  }

  private Stream<List<Object>> expandedBids() {
    return bids.stream()
        .filter(bid -> auctions.containsKey(bid.auction()) && auctionOf(bid).category() == 10)
        .map(bid -> both(bid.values(), auctionOf(bid).values().stream().skip(1).toList()));
  }

  private static Stream<List<Object>> withChannelId(Bid bid) {
    int known = CHANNELS.indexOf(bid.channel().toLowerCase(Locale.ROOT));
    Stream<String> id =
        known >= 0
            ? Stream.of(Integer.toString(known))
            : Stream.of(bid.url().split("&", -1))
                .filter(part -> part.startsWith("channel_id="))
                .map(part -> part.substring("channel_id=".length()));
    return id.map(each -> both(withChannel(bid), row(each)));
  }

  private static List<Object> withChannel(Bid bid) {
    return row(bid.auction(), bid.bidder(), bid.price(), bid.channel());
  }

  private static String day(Bid bid) {
    return timeOf(bid).toLocalDate().toString();
  }

  private static String minute(Bid bid) {
    return timeOf(bid).toLocalTime().toString().substring(0, "HH:mm".length());
  }

  private static LocalDateTime timeOf(Bid bid) {
    return LocalDateTime.ofInstant(Micros.toInstant(bid.dateTime()), ZoneOffset.UTC);
  }

  private static long floor(long time, long period) {
    return time - Math.floorMod(time, period);
  }

  private static List<Object> row(Object... values) {
    return List.of(values);
  }

  private static List<Object> both(List<Object> first, List<Object> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** The statistics of some bids: of them all at index 0, and then of each of three price ranks. */
  private static final class Totals {
    private final long[] counts = new long[4];
    private final List<Set<Long>> bidders = sets();
    private final List<Set<Long>> auctions = sets();
    private final LongSummaryStatistics prices = new LongSummaryStatistics();

    void add(Bid bid) {
      int rank = bid.price() < 10_000 ? 1 : bid.price() < 1_000_000 ? 2 : 3;
      for (int index : List.of(0, rank)) {
        counts[index]++;
        bidders.get(index).add(bid.bidder());
        auctions.get(index).add(bid.auction());
      }
      prices.accept(bid.price());
    }

    List<Object> counts() {
      Stream<Object> distinct =
          Stream.concat(bidders.stream(), auctions.stream()).map(set -> (long) set.size());
      return both(bidCounts(), distinct.toList());
    }

    List<Object> prices() {
      return both(
          bidCounts(), row(prices.getMin(), prices.getMax(), prices.getAverage(), prices.getSum()));
    }

    private List<Object> bidCounts() {
      return row(counts[0], counts[1], counts[2], counts[3]);
    }

    private static List<Set<Long>> sets() {
      return IntStream.range(0, 4).<Set<Long>>mapToObj(unused -> new HashSet<>()).toList();
    }
  }
}
