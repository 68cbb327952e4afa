package dev.millrace.benchmarks.engine;

import dev.millrace.benchmarks.kafka.Trade;
import java.util.List;
import java.util.stream.IntStream;

/** Plays the same trades over and over with rising times, so that making one costs no time. */
final class Tape {
  /** A prime, so that no two slices in a run are alike. */
  private static final int LENGTH = 100_003;

  /** Two for each symbol, of which the traded ones are the first. */
  private static final int LISTINGS = 100_000;

  private static final List<Trade> TRADES =
      IntStream.range(0, LENGTH).mapToObj(Trade::number).toList();

  private final Contestant contestant;
  private long played;
  private int next;

  Tape(Query query, Contestant contestant) {
    this.contestant = contestant;
    for (int lot = 0; query == Query.JOIN && lot < LISTINGS; lot++) {
      contestant.list("SYM" + lot % (LISTINGS / 2), lot);
    }
  }

  void play(long rows) {
    for (long end = played + rows; played < end; played++) {
      Trade trade = TRADES.get(next);
      next = next + 1 == LENGTH ? 0 : next + 1;
      contestant.trade(
          Trade.FIRST_MILLI + played,
          trade.symbol(),
          trade.price(),
          trade.volume(),
          trade.broker());
    }
    contestant.flush();
  }

  long played() {
    return played;
  }
}
