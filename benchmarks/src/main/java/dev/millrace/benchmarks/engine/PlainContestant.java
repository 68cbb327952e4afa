package dev.millrace.benchmarks.engine;

import java.util.HashMap;
import java.util.Map;

/** What each query must give, worked out in whole cents with no engine. */
final class PlainContestant implements Contestant {
  private static final int SLICE_MILLIS = 10_000;

  /** What has been seen of one symbol or broker. */
  private static final class Seen {
    final int[] last = new int[100];
    long count;
    long total;
    int lot;
  }

  private final Query query;
  private final Digest digest;
  private final Map<String, Seen> seen = new HashMap<>();
  private long slice;

  PlainContestant(Query query, Digest digest) {
    this.query = query;
    this.digest = digest;
  }

  @Override
  public void list(String symbol, int lot) {
    of(symbol).lot = lot;
  }

  @Override
  public void trade(long ts, String symbol, double price, int volume, String broker) {
    int cents = (int) Digest.cents(price);
    switch (query) {
      case FILTER -> {
        if (volume > 900) {
          digest.add(symbol, volume, price);
        }
      }
      case LAST100 -> addToLast(symbol, cents);
      case TUMBLE -> addToSlice(ts, symbol, cents);
      case REGROUP -> addToSlice(ts, broker, cents);
      case JOIN -> digest.add(symbol, of(symbol).lot, price);
      case RISING -> addToRise(symbol, cents);
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  private void addToLast(String symbol, int cents) {
    Seen key = of(symbol);
    key.last[(int) (key.count++ % key.last.length)] = cents;
    int total = 0;
    int highest = 0;
    for (int each : key.last) {
      total += each;
      highest = Math.max(highest, each);
    }
    digest.add(symbol, highest, total / 100.0 / Math.min(key.count, key.last.length));
  }

  private void addToSlice(long ts, String name, int cents) {
    if (ts / SLICE_MILLIS != slice) {
      slice = ts / SLICE_MILLIS;
      seen.forEach((each, key) -> digest.add(each, key.count, key.total / 100.0 / key.count));
      seen.clear();
    }
    Seen key = of(name);
    key.count++;
    key.total += cents;
  }

  /** Matches do not overlap. */
  private void addToRise(String symbol, int cents) {
    Seen key = of(symbol);
    if (key.count > 0 && cents <= key.last[(int) key.count - 1]) {
      key.count = 0;
    }
    key.last[(int) key.count++] = cents;
    if (key.count == 3) {
      digest.add(symbol, key.last[0], cents / 100.0);
      key.count = 0;
    }
  }

  private Seen of(String name) {
    return seen.computeIfAbsent(name, unused -> new Seen());
  }
}
