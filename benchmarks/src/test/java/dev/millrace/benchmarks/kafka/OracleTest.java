package dev.millrace.benchmarks.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A figure counts only if its output was verified, so the oracles must refuse what is wrong. */
class OracleTest {
  private static final List<Trade> TRADES =
      IntStream.range(0, Workload.SLICE_MILLIS).mapToObj(Trade::number).toList();

  @Test
  void filterWantsEachLargeTradeOnceAndNoOther() {
    Oracle oracle = oracle(Workload.FILTER, false);
    List<Trade> large = TRADES.stream().filter(trade -> trade.volume() > 900).toList();
    Trade small = TRADES.stream().filter(trade -> trade.volume() == 900).findFirst().orElseThrow();

    assertThat(oracle.missing()).isEqualTo(large.size());
    assertThat(oracle.accepts(small.ts(), passed(small))).isFalse();
    assertThat(oracle.accepts(large.get(0).ts(), passed(large.get(0)))).isTrue();
    assertThat(oracle.accepts(large.get(0).ts(), passed(large.get(0)))).isFalse();
    assertThat(oracle.accepts(large.get(1).ts(), passed(large.get(2)))).isFalse();
  }

  @Test
  void last100WantsTheMeanAndTheHighestPrice() {
    Trade first = TRADES.get(0);
    double price = first.price();

    assertThat(oracle(Workload.LAST100, false).accepts(first.ts(), recent(price, price))).isTrue();
    assertThat(oracle(Workload.LAST100, false).accepts(first.ts(), recent(price + 1e-3, price)))
        .isFalse();
    assertThat(oracle(Workload.LAST100, false).accepts(first.ts(), recent(price, price + 1)))
        .isFalse();
  }

  @Test
  void aSliceIsMissingUntilItsFinalTotalsCome() {
    var prices =
        TRADES.stream()
            .filter(trade -> trade.broker().equals("broker7"))
            .mapToDouble(Trade::price)
            .summaryStatistics();
    byte[] partial = slice(1, 5);
    byte[] whole = slice(prices.getCount(), prices.getAverage());
    long time = Trade.FIRST_MILLI;
    Oracle oracle = oracle(Workload.REGROUP, true);

    assertThat(oracle(Workload.REGROUP, false).accepts(time, partial)).isFalse();
    assertThat(oracle(Workload.REGROUP, true).accepts(time, slice(prices.getCount(), 5))).isFalse();
    assertThat(oracle.accepts(time, partial)).isTrue();
    assertThat(oracle.missing()).isEqualTo(50);
    assertThat(oracle.accepts(time, whole)).isTrue();
    assertThat(oracle.missing()).isEqualTo(49);
    assertThat(oracle.accepts(time, whole)).isFalse();
  }

  private static Oracle oracle(Workload workload, boolean updates) {
    return Oracle.of(new Job("job", workload, 0, TRADES.size()), updates);
  }

  private static byte[] passed(Trade trade) {
    return new Json<>(Workload.Large.class)
        .write(new Workload.Large(trade.symbol(), trade.price(), trade.volume(), trade.broker()));
  }

  private static byte[] recent(double mean, double highest) {
    return new Json<>(Workload.Recent.class)
        .write(new Workload.Recent(TRADES.get(0).symbol(), mean, highest));
  }

  private static byte[] slice(long trades, double mean) {
    return ("{\"name\":\"broker7\",\"trades\":" + trades + ",\"mean\":" + mean + "}")
        .getBytes(UTF_8);
  }
}
