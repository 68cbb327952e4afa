package dev.millrace.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.benchmarks.comparison.Job;
import dev.millrace.benchmarks.kafka.Json;
import dev.millrace.benchmarks.kafka.Trade;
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

  @Test
  void joinWantsTheLaterListingOfEveryTrade() {
    Trade trade = TRADES.get(0);
    List<byte[]> listed =
        IntStream.range(0, Listing.COUNT)
            .mapToObj(Listing::number)
            .filter(listing -> listing.symbol().equals(trade.symbol()))
            .map(
                listing ->
                    new Workload.Listed(
                        trade.symbol(), trade.price(), trade.volume(), listing.sector()))
            .map(new Json<>(Workload.Listed.class)::write)
            .toList();

    assertThat(listed).hasSize(2);
    assertThat(oracle(Workload.JOIN, false).missing()).isEqualTo(TRADES.size());
    assertThat(oracle(Workload.JOIN, false).accepts(trade.ts(), listed.get(0))).isFalse();
    assertThat(oracle(Workload.JOIN, false).accepts(trade.ts(), listed.get(1))).isTrue();
  }

  @Test
  void risingWantsTheFirstThreeOfFourRisingPricesAndNotTheLastThree() {
    List<Trade> four =
        TRADES.stream().collect(groupingBy(Trade::symbol)).values().stream()
            .filter(trades -> trades.size() >= 4)
            .map(trades -> trades.subList(0, 4))
            .filter(
                t -> IntStream.range(0, 3).allMatch(i -> t.get(i).price() < t.get(i + 1).price()))
            .findFirst()
            .orElseThrow();
    Oracle oracle = oracle(Workload.RISING, false);

    assertThat(oracle.accepts(four.get(2).ts(), rise(four.get(0), four.get(2)))).isTrue();
    assertThat(oracle.accepts(four.get(3).ts(), rise(four.get(1), four.get(3)))).isFalse();
    assertThat(
            oracle(Workload.RISING, false)
                .accepts(four.get(2).ts(), rise(four.get(1), four.get(2))))
        .isFalse();
    assertThat(oracle.fault()).endsWith("rows are missing");
  }

  private static byte[] rise(Trade low, Trade high) {
    return new Json<>(Workload.Rise.class)
        .write(new Workload.Rise(low.symbol(), low.price(), high.price()));
  }

  private static Oracle oracle(Workload workload, boolean updates) {
    return Oracle.of(workload, new Job("job", workload, 0, TRADES.size()), updates);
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
