package dev.millrace.benchmarks.engine;

/** A query over the trades. A result is a name, a whole number and an amount. */
public enum Query {
  /** The symbol, volume and price of each trade with a volume above 900. */
  FILTER,
  /** For each trade: its symbol, and the highest (in cents) and mean of its last 100 prices. */
  LAST100,
  /** For each symbol and 10 seconds: the number of trades and their mean price. */
  TUMBLE,
  /** The same for each broker. */
  REGROUP,
  /** For each trade: its symbol, the lot of that symbol's last listing, and its price. */
  JOIN,
  /** Three rising prices in a row: the symbol, the first price in cents, and the last price. */
  RISING
}
