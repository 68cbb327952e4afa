package dev.millrace.integration.chaos;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The program, its input, and what it must publish, worked out without any of Millrace. */
final class Workload {
  static final String PROJECT = "chaos";
  static final int SYMBOLS = 40;

  private static final int MOVING_MILLIS = 2_000;
  private static final int PATTERN_MILLIS = 100;

  private static final String INPUTS =
      """
      CREATE INPUT STREAM Trades SCHEMA (ts TIMESTAMP, id INTEGER, symbol STRING, broker STRING, amount INTEGER)
        PROPERTIES TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 0 SECONDS, MAXIMUM DELAY = 10 MINUTES;
      CREATE INPUT STREAM Quotes SCHEMA (ts TIMESTAMP, id INTEGER, symbol STRING, broker STRING, amount INTEGER)
        PROPERTIES TIMESTAMP COLUMN = ts, OUT OF ORDER DELAY = 0 SECONDS, MAXIMUM DELAY = 10 MINUTES;
      """;

  private static final String STATEMENTS =
      """
      AGGREGATE digest(v INT) : LONG {
        TABLE state(d LONG) AS VALUES (0);
        INITIALIZE: ITERATE: {
          UPDATE state SET d = (d * 31 + v) % 1000003;
          INSERT INTO RETURN SELECT d FROM state;
        }
      };
      INSERT INTO Digests SELECT id, symbol, broker, digest(amount) AS d FROM Trades GROUP BY symbol;
      INSERT INTO Recent SELECT id, broker, SUM(d) AS d FROM Digests KEEP 3 ROWS GROUP BY broker;
      INSERT INTO Moving SELECT symbol, COUNT(*) AS n FROM Trades KEEP 2 SECONDS GROUP BY symbol;
      INSERT INTO Seconds SELECT broker, SUM(d) AS d FROM Digests WINDOW TUMBLING (1 SECOND) GROUP BY broker;
      CREATE PUBLIC WINDOW Latest SCHEMA (symbol STRING, id INTEGER, amount INTEGER) KEEP LAST PER symbol;
      INSERT INTO Latest SELECT symbol, id, amount FROM Quotes;
      INSERT INTO Priced SELECT T.id, L.id AS quote FROM Trades T, Latest L WHERE T.symbol = L.symbol;
      INSERT INTO Followed SELECT T.id, Q.id AS quote FROM Trades T, Quotes Q
        MATCHING [100 MILLISECONDS: T, Q] ON T.symbol = Q.symbol;
      """;

  /** Its id is also its time, in milliseconds. */
  record Event(int id, boolean isQuote, String symbol, String broker, int amount) {
    static Event number(int id) {
      SplittableRandom random = new SplittableRandom(id);
      // The first rows give every symbol a quote.
      int symbol = id < SYMBOLS ? id : random.nextInt(SYMBOLS);
      return new Event(
          id,
          id < SYMBOLS || random.nextInt(4) == 0,
          "s" + symbol,
          "b" + random.nextInt(9),
          random.nextInt(50));
    }

    String topic() {
      return PROJECT + (isQuote ? ".Quotes" : ".Trades");
    }

    String json() {
      return "{\"ts\":%d,\"id\":%d,\"symbol\":\"%s\",\"broker\":\"%s\",\"amount\":%d}"
          .formatted(id, id, symbol, broker, amount);
    }
  }

  private Workload() {}

  /**
   * Each version but the first has other statements in front: one with a new key, and a new reader
   * of a window.
   */
  static String program(int version) {
    String front =
        """
        INSERT INTO Counts%1$d SELECT id, amount, COUNT(*) AS n FROM Trades GROUP BY amount;
        INSERT INTO Sums%1$d SELECT MAX(id) AS id, SUM(amount) AS total FROM Latest;
        """;
    return INPUTS + (version == 0 ? "" : front.formatted(version)) + STATEMENTS;
  }

  /**
   * By stream, the rows of the statements that every version has, as their timestamps and values.
   */
  static Map<String, List<String>> lasting(int events) {
    Map<String, List<String>> rows = new TreeMap<>();
    Stream.of("Digests", "Recent", "Moving", "Seconds", "Priced", "Followed", "ERRORS")
        .forEach(stream -> rows.put(stream, new ArrayList<>()));
    Map<String, Long> digests = new HashMap<>();
    Map<String, Deque<Long>> lastThree = new HashMap<>();
    Map<String, Integer> moving = new HashMap<>();
    Map<String, Long> seconds = new HashMap<>();
    Map<String, Integer> latest = new HashMap<>();
    for (int id = 0; id < events + MOVING_MILLIS; id++) {
      Event due = id < MOVING_MILLIS ? null : Event.number(id - MOVING_MILLIS);
      if (due != null && !due.isQuote()) {
        rows.get("Moving")
            .add(spell(id, due.symbol(), moving.merge(due.symbol(), -1, Integer::sum)));
      }
      Event event = Event.number(id);
      if (id < events && event.isQuote()) {
        latest.put(event.symbol(), id);
        for (int earlier = Math.max(0, id - PATTERN_MILLIS + 1); earlier < id; earlier++) {
          Event trade = Event.number(earlier);
          if (!trade.isQuote() && trade.symbol().equals(event.symbol())) {
            rows.get("Followed").add(spell(id, earlier, id));
          }
        }
      } else if (id < events) {
        long digest = (digests.getOrDefault(event.symbol(), 0L) * 31 + event.amount()) % 1_000_003;
        digests.put(event.symbol(), digest);
        Deque<Long> three = lastThree.computeIfAbsent(event.broker(), broker -> new ArrayDeque<>());
        three.addLast(digest);
        if (three.size() > 3) {
          three.removeFirst();
        }
        rows.get("Digests").add(spell(id, id, event.symbol(), event.broker(), digest));
        rows.get("Recent").add(spell(id, id, event.broker(), three.stream().reduce(0L, Long::sum)));
        rows.get("Moving")
            .add(spell(id, event.symbol(), moving.merge(event.symbol(), 1, Integer::sum)));
        rows.get("Priced").add(spell(id, id, latest.get(event.symbol())));
        seconds.merge(spell(id / 1_000 * 1_000 + 999, event.broker()), digest, Long::sum);
      }
    }
    seconds.forEach((slice, sum) -> rows.get("Seconds").add(slice + " " + sum));
    return rows;
  }

  /**
   * The rows of the statements in front, if they ran for the events from one id to before another.
   */
  static List<String> passing(int from, int to) {
    List<String> rows = new ArrayList<>();
    Map<Integer, Integer> counts = new HashMap<>();
    Map<String, Integer> amounts = new HashMap<>();
    for (int id = 0; id < to; id++) {
      Event event = Event.number(id);
      if (event.isQuote()) {
        amounts.put(event.symbol(), event.amount());
      }
      if (id >= from) {
        rows.add(
            event.isQuote()
                ? spell(id, id, amounts.values().stream().reduce(0, Integer::sum))
                : spell(id, id, event.amount(), counts.merge(event.amount(), 1, Integer::sum)));
      }
    }
    return rows;
  }

  private static String spell(Object... values) {
    return Stream.of(values).map(String::valueOf).collect(Collectors.joining(" "));
  }
}
