package dev.millrace.benchmarks.workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.benchmarks.comparison.Job;
import dev.millrace.benchmarks.comparison.Verifier;
import dev.millrace.benchmarks.kafka.Json;
import dev.millrace.benchmarks.kafka.Trade;
import dev.millrace.benchmarks.workloads.Workload.Large;
import dev.millrace.benchmarks.workloads.Workload.Listed;
import dev.millrace.benchmarks.workloads.Workload.Recent;
import dev.millrace.benchmarks.workloads.Workload.Rise;
import dev.millrace.benchmarks.workloads.Workload.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** A job's output, worked out plainly from the input and ticked off record by record. */
abstract class Oracle implements Verifier {
  private static final double TOLERANCE = 1e-9;

  private @Nullable String firstWrong;

  /** Whether the record is right, and not one that has come before. */
  abstract boolean accepts(long timestamp, byte[] value);

  /** How many right records have not come. */
  abstract int missing();

  @Override
  public void add(ConsumerRecord<byte[], byte[]> record) {
    if (!accepts(record.timestamp(), record.value()) && firstWrong == null) {
      firstWrong = new String(record.value(), UTF_8) + " at " + record.timestamp();
    }
  }

  @Override
  public @Nullable String fault() {
    if (firstWrong != null) {
      return "wrong or repeated: " + firstWrong;
    }
    return missing() == 0 ? null : missing() + " rows are missing";
  }

  /**
   * The oracle of a workload.
   *
   * @param updates whether a slice may publish partial totals before its final ones
   */
  static Oracle of(Workload workload, Job job, boolean updates) {
    return switch (workload) {
      case FILTER -> new Filter(job);
      case LAST100 -> new LastPrices(job);
      case TUMBLE -> new Slices(job, Trade::symbol, updates);
      case REGROUP -> new Slices(job, Trade::broker, updates);
      case JOIN -> new Join(job);
      case RISING -> new Rises(job);
    };
  }

  static Oracle ofDrain(Job job) {
    return new Oracle() {
      private int missing = 1;

      @Override
      boolean accepts(long timestamp, byte[] value) {
        return missing-- == 1 && new String(value, UTF_8).equals(String.valueOf(job.rows()));
      }

      @Override
      int missing() {
        return missing;
      }
    };
  }

  private static boolean agree(double expected, double actual) {
    return Math.abs(expected - actual) <= TOLERANCE * Math.abs(expected);
  }

  /** Output with at most one record for each trade, which has that trade's timestamp. */
  private abstract static class PerTrade extends Oracle {
    final BitSet awaited = new BitSet();
    private final Job job;

    PerTrade(Job job) {
      this.job = job;
    }

    abstract boolean isResultOf(int row, Trade trade, byte[] value);

    @Override
    boolean accepts(long timestamp, byte[] value) {
      long row = timestamp - job.firstMilli();
      if (row < 0 || row >= job.rows() || !awaited.get((int) row)) {
        return false;
      }
      awaited.clear((int) row);
      return isResultOf((int) row, Trade.number(job.from() + (int) row), value);
    }

    @Override
    int missing() {
      return awaited.cardinality();
    }
  }

  private static final class Filter extends PerTrade {
    private final Json<Large> json = new Json<>(Large.class);

    Filter(Job job) {
      super(job);
      for (int row = 0; row < job.rows(); row++) {
        if (Trade.number(job.from() + row).volume() > Workload.LARGE_VOLUME) {
          awaited.set(row);
        }
      }
    }

    @Override
    boolean isResultOf(int row, Trade trade, byte[] value) {
      return json.read(value)
          .equals(new Large(trade.symbol(), trade.price(), trade.volume(), trade.broker()));
    }
  }

  private static final class LastPrices extends PerTrade {
    private final Json<Recent> json = new Json<>(Recent.class);
    private final double[] means;
    private final double[] highs;

    LastPrices(Job job) {
      super(job);
      awaited.set(0, job.rows());
      means = new double[job.rows()];
      highs = new double[job.rows()];
      Map<String, double[]> windows = new HashMap<>();
      for (int row = 0; row < job.rows(); row++) {
        Trade trade = Trade.number(job.from() + row);
        double[] before = windows.getOrDefault(trade.symbol(), new double[0]);
        int first = before.length == Workload.ROWS_KEPT ? 1 : 0;
        double[] prices = Arrays.copyOfRange(before, first, before.length + 1);
        prices[prices.length - 1] = trade.price();
        windows.put(trade.symbol(), prices);
        double sum = 0;
        double highest = 0;
        for (double price : prices) {
          sum += price;
          highest = price > highest ? price : highest;
        }
        means[row] = sum / prices.length;
        highs[row] = highest;
      }
    }

    @Override
    boolean isResultOf(int row, Trade trade, byte[] value) {
      Recent actual = json.read(value);
      return actual.symbol().equals(trade.symbol())
          && agree(means[row], actual.mean())
          && actual.highest() == highs[row];
    }
  }

  private static final class Join extends PerTrade {
    private final Json<Listed> json = new Json<>(Listed.class);
    private final Map<String, String> sectors = new HashMap<>();

    Join(Job job) {
      super(job);
      awaited.set(0, job.rows());
      for (int index = 0; index < Listing.COUNT; index++) {
        Listing listing = Listing.number(index);
        sectors.put(listing.symbol(), listing.sector());
      }
    }

    @Override
    boolean isResultOf(int row, Trade trade, byte[] value) {
      String sector = Objects.requireNonNull(sectors.get(trade.symbol()));
      return json.read(value)
          .equals(new Listed(trade.symbol(), trade.price(), trade.volume(), sector));
    }
  }

  private static final class Rises extends PerTrade {
    private final Json<Rise> json = new Json<>(Rise.class);
    private final double[] lows;

    Rises(Job job) {
      super(job);
      lows = new double[job.rows()];
      Map<String, List<Double>> unused = new HashMap<>();
      for (int row = 0; row < job.rows(); row++) {
        Trade trade = Trade.number(job.from() + row);
        List<Double> prices = unused.computeIfAbsent(trade.symbol(), absent -> new ArrayList<>());
        prices.add(trade.price());
        if (prices.size() < 3) {
          continue;
        }
        if (prices.get(0) < prices.get(1) && prices.get(1) < prices.get(2)) {
          awaited.set(row);
          lows[row] = prices.get(0);
          prices.clear();
        } else {
          prices.remove(0);
        }
      }
    }

    @Override
    boolean isResultOf(int row, Trade trade, byte[] value) {
      return json.read(value).equals(new Rise(trade.symbol(), lows[row], trade.price()));
    }
  }

  private static final class Slices extends Oracle {
    private record Group(long slice, String name) {}

    private static final class Totals {
      long count;
      double sum;
    }

    private final Json<Slice> json = new Json<>(Slice.class);
    private final Map<Group, Totals> awaited = new HashMap<>();
    private final boolean updates;

    Slices(Job job, Function<Trade, String> key, boolean updates) {
      this.updates = updates;
      for (int index = job.from(); index < job.to(); index++) {
        Trade trade = Trade.number(index);
        Group group = new Group(trade.ts() / Workload.SLICE_MILLIS, key.apply(trade));
        Totals totals = awaited.computeIfAbsent(group, absent -> new Totals());
        totals.count++;
        totals.sum += trade.price();
      }
    }

    @Override
    boolean accepts(long timestamp, byte[] value) {
      Slice actual = json.read(value);
      Group group = new Group(timestamp / Workload.SLICE_MILLIS, actual.name());
      Totals totals = awaited.get(group);
      if (totals == null || actual.trades() != totals.count) {
        return totals != null && updates && actual.trades() < totals.count;
      }
      awaited.remove(group);
      return agree(totals.sum / totals.count, actual.mean());
    }

    @Override
    int missing() {
      return awaited.size();
    }
  }
}
