package dev.millrace.benchmarks.esper;

import com.espertech.esper.common.client.EventSender;
import com.espertech.esper.common.client.configuration.Configuration;
import com.espertech.esper.compiler.client.CompilerArguments;
import com.espertech.esper.compiler.client.EPCompileException;
import com.espertech.esper.compiler.client.EPCompilerProvider;
import com.espertech.esper.runtime.client.EPDeployException;
import com.espertech.esper.runtime.client.EPDeployment;
import com.espertech.esper.runtime.client.EPEventService;
import com.espertech.esper.runtime.client.EPRuntime;
import com.espertech.esper.runtime.client.EPRuntimeProvider;
import dev.millrace.benchmarks.engine.Contestant;
import dev.millrace.benchmarks.engine.Digest;
import dev.millrace.benchmarks.engine.Query;
import dev.millrace.benchmarks.kafka.Trade;

/** Esper, set up for one thread, with a sender for its input and a subscriber for its results. */
public final class EsperContestant implements Contestant {
  private static final int SLICE_MILLIS = 10_000;

  /** Takes a result's columns as arguments, which saves Esper making an event of them. */
  public record Counted(Digest digest) {
    public void update(String name, long number, double amount) {
      digest.add(name, number, amount);
    }
  }

  /** The same, for results whose second column is a price. */
  public record Priced(Digest digest) {
    public void update(String name, double price, double amount) {
      digest.add(name, Digest.cents(price), amount);
    }
  }

  private final EPRuntime runtime;
  private final EPEventService events;
  private final EventSender trades;
  private long sliceEnd = Trade.FIRST_MILLI + SLICE_MILLIS;

  public EsperContestant(Query query, Digest digest) throws EPCompileException, EPDeployException {
    Configuration settings = settings();
    runtime = EPRuntimeProvider.getRuntime(query.name(), settings);
    events = runtime.getEventService();
    events.advanceTime(Trade.FIRST_MILLI);
    var compiled =
        EPCompilerProvider.getCompiler()
            .compile(statements(query), new CompilerArguments(settings));
    EPDeployment deployment = runtime.getDeploymentService().deploy(compiled);
    boolean priced = query == Query.LAST100 || query == Query.RISING;
    runtime
        .getDeploymentService()
        .getStatement(deployment.getDeploymentId(), "out")
        .setSubscriber(priced ? new Priced(digest) : new Counted(digest));
    trades = events.getEventSender("Trade");
  }

  private static Configuration settings() {
    Configuration settings = new Configuration();
    settings.getCommon().addEventType("Trade", TradeEvent.class);
    settings
        .getCommon()
        .addEventType(
            "Listing", new String[] {"symbol", "lot"}, new Object[] {String.class, Integer.class});
    settings.getCompiler().getByteCode().setAllowSubscriber(true);
    settings.getRuntime().getExecution().setDisableLocking(true);
    var threading = settings.getRuntime().getThreading();
    threading.setInternalTimerEnabled(false);
    threading.setListenerDispatchPreserveOrder(false);
    threading.setInsertIntoDispatchPreserveOrder(false);
    threading.setNamedWindowConsumerDispatchPreserveOrder(false);
    return settings;
  }

  private static String statements(Query query) {
    return switch (query) {
      case FILTER -> "@name('out') select symbol, volume, price from Trade(volume > 900)";
      case LAST100 ->
          """
          @name('out') select symbol, max(price), avg(price)
          from Trade#groupwin(symbol)#length(100) group by symbol
          """;
      case TUMBLE -> slicesOf("symbol");
      case REGROUP -> slicesOf("broker");
      case JOIN ->
          """
          @name('out') select T.symbol, L.lot, T.price
          from Trade as T unidirectional, Listing#unique(symbol) as L where T.symbol = L.symbol
          """;
      case RISING ->
          """
          @name('out') select name, low, high from Trade match_recognize (
            partition by symbol
            measures A.symbol as name, A.price as low, C.price as high
            pattern (A B C)
            define B as B.price > A.price, C as C.price > B.price)
          """;
    };
  }

  /** A context keeps only the totals, where a batch window would keep the trades. */
  private static String slicesOf(String key) {
    return """
    create context Slice start @now end after 10 seconds;
    @name('out') context Slice select %1$s, count(*), avg(price) from Trade
    group by %1$s output snapshot when terminated
    """
        .formatted(key);
  }

  @Override
  public void list(String symbol, int lot) {
    events.sendEventObjectArray(new Object[] {symbol, lot}, "Listing");
  }

  @Override
  public void trade(long ts, String symbol, double price, int volume, String broker) {
    // Moving its clock for every trade would cost Esper time, and change no result.
    if (ts >= sliceEnd) {
      events.advanceTime(sliceEnd);
      sliceEnd += SLICE_MILLIS;
    }
    trades.sendEvent(new TradeEvent(ts, symbol, price, volume, broker));
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    runtime.destroy();
  }
}
