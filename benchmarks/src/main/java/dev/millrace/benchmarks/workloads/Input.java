package dev.millrace.benchmarks.workloads;

import dev.millrace.benchmarks.comparison.Backlog;
import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.benchmarks.kafka.Json;
import dev.millrace.benchmarks.kafka.Trade;

/** The topics that the workloads read. Both are keyed by symbol. */
final class Input {
  static final String TRADES = "trades";
  static final String LISTINGS = "listings";

  private Input() {}

  static void load(Broker broker, int rows) {
    try (Backlog listings = new Backlog(broker, LISTINGS)) {
      Json<Listing> json = new Json<>(Listing.class);
      for (int index = 0; index < Listing.COUNT; index++) {
        Listing listing = Listing.number(index);
        listings.add(
            Trade.FIRST_MILLI - Listing.COUNT + index, listing.symbol(), json.write(listing));
      }
    }
    try (Backlog trades = new Backlog(broker, TRADES)) {
      Json<Trade> json = new Json<>(Trade.class);
      for (int index = 0; index < rows; index++) {
        Trade trade = Trade.number(index);
        trades.add(trade.ts(), trade.symbol(), json.write(trade));
      }
      trades.end(Trade.FIRST_MILLI + rows);
    }
  }
}
