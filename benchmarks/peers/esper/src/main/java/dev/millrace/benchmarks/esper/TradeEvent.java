package dev.millrace.benchmarks.esper;

/** A trade as a bean, which Esper's generated code reads without boxing. */
public final class TradeEvent {
  private final long ts;
  private final String symbol;
  private final double price;
  private final int volume;
  private final String broker;

  TradeEvent(long ts, String symbol, double price, int volume, String broker) {
    this.ts = ts;
    this.symbol = symbol;
    this.price = price;
    this.volume = volume;
    this.broker = broker;
  }

  public long getTs() {
    return ts;
  }

  public String getSymbol() {
    return symbol;
  }

  public double getPrice() {
    return price;
  }

  public int getVolume() {
    return volume;
  }

  public String getBroker() {
    return broker;
  }
}
