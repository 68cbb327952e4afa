package dev.millrace.benchmarks.workloads;

import dev.millrace.benchmarks.comparison.Job;
import dev.millrace.benchmarks.kafka.Broker;
import dev.millrace.benchmarks.kafka.Json;
import dev.millrace.benchmarks.kafka.Trade;
import dev.millrace.benchmarks.workloads.Workload.Large;
import dev.millrace.benchmarks.workloads.Workload.Listed;
import dev.millrace.benchmarks.workloads.Workload.Recent;
import dev.millrace.benchmarks.workloads.Workload.Rise;
import dev.millrace.benchmarks.workloads.Workload.Slice;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.KTable;
import org.apache.kafka.streams.kstream.Materialized;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.TimeWindows;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ContextualFixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyProcessorContext;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.apache.kafka.streams.state.WindowStore;

/** The workloads as a careful user of Kafka Streams would write them. */
final class StreamsTopology {
  private static final String PRICES = "prices";

  /**
   * Longer than the input. After a repartition rows are out of order by as much as one task runs
   * ahead of another, and with a short retention a backfill opens a RocksDB per minute of input.
   */
  private static final Duration GRACE = Duration.ofDays(7);

  private StreamsTopology() {}

  static Topology of(Job job) {
    StreamsBuilder builder = new StreamsBuilder();
    AtomicInteger endedPartitions = new AtomicInteger();
    KStream<String, Trade> trades =
        builder.stream(Input.TRADES, Consumed.with(Serdes.String(), Serdes.ByteArray()))
            .processValues(() -> new Decode(endedPartitions));
    KStream<String, byte[]> results =
        switch ((Workload) job.query()) {
          case FILTER -> filter(trades);
          case LAST100 -> last100(builder, trades);
          case TUMBLE -> slices(trades.mapValues(Trade::price));
          case REGROUP ->
              slices(trades.map((symbol, trade) -> KeyValue.pair(trade.broker(), trade.price())));
          case JOIN -> join(builder, trades);
          case RISING -> rising(builder, trades);
        };
    results.to(job.outputTopic(), Produced.with(Serdes.String(), Serdes.ByteArray()));
    return builder.build();
  }

  private static KStream<String, byte[]> filter(KStream<String, Trade> trades) {
    Json<Large> json = new Json<>(Large.class);
    return trades
        .filter((symbol, trade) -> trade.volume() > Workload.LARGE_VOLUME)
        .mapValues(t -> json.write(new Large(t.symbol(), t.price(), t.volume(), t.broker())));
  }

  private static KStream<String, byte[]> last100(
      StreamsBuilder builder, KStream<String, Trade> trades) {
    addPriceStore(builder);
    return trades.processValues(LastPrices::new, PRICES);
  }

  private static KStream<String, byte[]> rising(
      StreamsBuilder builder, KStream<String, Trade> trades) {
    addPriceStore(builder);
    return trades.processValues(Rises::new, PRICES);
  }

  private static void addPriceStore(StreamsBuilder builder) {
    builder.addStateStore(
        Stores.keyValueStoreBuilder(
                Stores.persistentKeyValueStore(PRICES), Serdes.String(), Serdes.ByteArray())
            .withCachingEnabled());
  }

  /** The table holds the sector alone, so that a lookup parses no JSON. */
  private static KStream<String, byte[]> join(
      StreamsBuilder builder, KStream<String, Trade> trades) {
    Json<Listing> listings = new Json<>(Listing.class);
    Json<Listed> json = new Json<>(Listed.class);
    KTable<String, String> sectors =
        builder.stream(Input.LISTINGS, Consumed.with(Serdes.String(), Serdes.ByteArray()))
            .mapValues(bytes -> listings.read(bytes).sector())
            .toTable(
                Materialized.<String, String, KeyValueStore<Bytes, byte[]>>as("sectors")
                    .withKeySerde(Serdes.String())
                    .withValueSerde(Serdes.String()));
    return trades.join(
        sectors, (t, sector) -> json.write(new Listed(t.symbol(), t.price(), t.volume(), sector)));
  }

  /** Publishes a slice's totals whenever the cache is flushed, which is cheaper than suppress(). */
  private static KStream<String, byte[]> slices(KStream<String, Double> prices) {
    Json<Slice> json = new Json<>(Slice.class);
    return prices
        .groupByKey(Grouped.with(Serdes.String(), Serdes.Double()))
        .windowedBy(TimeWindows.ofSizeAndGrace(Duration.ofMillis(Workload.SLICE_MILLIS), GRACE))
        .aggregate(
            () -> new Totals(0, 0),
            (name, price, totals) -> new Totals(totals.count() + 1, totals.sum() + price),
            Materialized.<String, Totals, WindowStore<Bytes, byte[]>>with(
                Serdes.String(), Totals.serde()))
        .toStream((window, totals) -> window.key())
        .mapValues((name, t) -> json.write(new Slice(name, t.count(), t.sum() / t.count())));
  }

  private record Totals(long count, double sum) {
    static Serde<Totals> serde() {
      return Serdes.serdeFrom(
          (topic, totals) ->
              ByteBuffer.allocate(16).putLong(totals.count).putDouble(totals.sum).array(),
          (topic, bytes) -> bytes == null ? null : read(ByteBuffer.wrap(bytes)));
    }

    private static Totals read(ByteBuffer bytes) {
      return new Totals(bytes.getLong(), bytes.getDouble());
    }
  }

  /** Reads trades. Once the input has ended it commits often, as Millrace does when caught up. */
  private static final class Decode extends ContextualFixedKeyProcessor<String, byte[], Trade> {
    private final Json<Trade> json = new Json<>(Trade.class);
    private final AtomicInteger endedPartitions;

    Decode(AtomicInteger endedPartitions) {
      this.endedPartitions = endedPartitions;
    }

    @Override
    public void init(FixedKeyProcessorContext<String, Trade> context) {
      super.init(context);
      context.schedule(
          Duration.ofMillis(100),
          PunctuationType.WALL_CLOCK_TIME,
          now -> {
            if (endedPartitions.get() >= Broker.PARTITIONS) {
              context.commit();
            }
          });
    }

    @Override
    public void process(FixedKeyRecord<String, byte[]> record) {
      if (record.value() == null) {
        endedPartitions.incrementAndGet();
      } else {
        context().forward(record.withValue(json.read(record.value())));
      }
    }
  }

  /** A processor with a store of prices by symbol. */
  private abstract static class WithPrices
      extends ContextualFixedKeyProcessor<String, Trade, byte[]> {
    @SuppressWarnings("NullAway.Init")
    KeyValueStore<String, byte[]> store;

    @Override
    public void init(FixedKeyProcessorContext<String, byte[]> context) {
      super.init(context);
      store = context.getStateStore(PRICES);
    }
  }

  /** Keeps each symbol's last prices as packed doubles, oldest first. */
  private static final class LastPrices extends WithPrices {
    private final Json<Recent> json = new Json<>(Recent.class);

    @Override
    public void process(FixedKeyRecord<String, Trade> record) {
      byte[] before = store.get(record.key());
      int kept =
          before == null ? 0 : Math.min(before.length, (Workload.ROWS_KEPT - 1) * Double.BYTES);
      byte[] after = new byte[kept + Double.BYTES];
      if (before != null) {
        System.arraycopy(before, before.length - kept, after, 0, kept);
      }
      ByteBuffer prices = ByteBuffer.wrap(after).putDouble(kept, record.value().price());
      store.put(record.key(), after);
      double sum = 0;
      double highest = 0;
      for (int offset = 0; offset < after.length; offset += Double.BYTES) {
        double price = prices.getDouble(offset);
        sum += price;
        if (price > highest) {
          highest = price;
        }
      }
      int count = after.length / Double.BYTES;
      context()
          .forward(record.withValue(json.write(new Recent(record.key(), sum / count, highest))));
    }
  }

  /** Keeps the one or two prices of each symbol's unfinished rise as packed doubles. */
  private static final class Rises extends WithPrices {
    private static final byte[] NO_PRICES = {};

    private final Json<Rise> json = new Json<>(Rise.class);

    @Override
    public void process(FixedKeyRecord<String, Trade> record) {
      double price = record.value().price();
      byte[] stored = store.get(record.key());
      ByteBuffer before = ByteBuffer.wrap(stored == null ? NO_PRICES : stored);
      int length = before.capacity();
      if (length == 0 || price <= before.getDouble(length - Double.BYTES)) {
        store.put(record.key(), ByteBuffer.allocate(Double.BYTES).putDouble(price).array());
      } else if (length == Double.BYTES) {
        store.put(
            record.key(), ByteBuffer.allocate(2 * length).put(before).putDouble(price).array());
      } else {
        store.put(record.key(), NO_PRICES);
        context()
            .forward(
                record.withValue(json.write(new Rise(record.key(), before.getDouble(0), price))));
      }
    }
  }
}
