package dev.millrace.engine.aggregate;

import dev.millrace.model.Limits;
import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.AggregateFunction;
import dev.millrace.model.expression.Expression;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Chooses the cheapest accumulator for each aggregate, and shares those that serve several. */
final class Feeds {
  private final Layout layout;
  private final Removal removal;
  private final Limits limits;
  private final RoutineResults routines;
  private final Map<Need, Feed> feeds = new LinkedHashMap<>();
  private boolean usesAge;

  private enum Kind {
    COUNT,
    SUM,
    EXTREME,
    BEST,
    SORTED,
    MOMENTS,
    POSITION,
    TEXT,
    SKETCH,
    ROUNDED,
    FREQUENT,
    PLUG_IN
  }

  /**
   * Aggregates with equal needs share an accumulator.
   *
   * @param owner the call, if it needs one of its own, and otherwise the kind again
   */
  private record Need(Kind kind, List<Argument> arguments, boolean distinct, Object owner) {}

  Feeds(Layout layout, Removal removal, Limits limits, RoutineResults routines) {
    this.routines = routines;
    this.layout = layout;
    this.removal = removal;
    this.limits = limits;
  }

  Accumulator.Reading reading(AggregateCall call, List<Argument> arguments, Failures failures) {
    Kind kind = kindOf(call);
    if (kind == Kind.COUNT && arguments.isEmpty()) {
      return (group, results, column) -> results.setLong(column, group.rows);
    }
    boolean countsValues =
        kind == Kind.COUNT && call.function() == AggregateFunction.APPROX_COUNT_DISTINCT;
    boolean distinct = countsValues || (call.distinct() && !ignoresRepeats(call.function()));
    boolean shared =
        kind == Kind.COUNT
            || kind == Kind.SUM
            || kind == Kind.SORTED
            || kind == Kind.ROUNDED
            || kind == Kind.MOMENTS;
    Need need = new Need(kind, arguments, distinct, shared ? kind : call);
    return feeds
        .computeIfAbsent(need, absent -> feed(need, call))
        .accumulator
        .reading(call, failures);
  }

  Feed[] all() {
    return feeds.values().toArray(Feed[]::new);
  }

  boolean usesAge() {
    return usesAge;
  }

  private Kind kindOf(AggregateCall call) {
    return switch (call.function()) {
      case COUNT -> Kind.COUNT;
      case SUM, AVG -> Kind.SUM;
      case MIN, MAX ->
          removal == Removal.ANY_ORDER
              ? Kind.SORTED
              : call.type().isObject() ? Kind.BEST : Kind.EXTREME;
      case MIN_BY, MAX_BY -> Kind.BEST;
      case MEDIAN, PERCENTILE -> Kind.SORTED;
      case STDDEV_SAMP,
          STDDEV_POP,
          VAR_SAMP,
          VAR_POP,
          COVAR_SAMP,
          COVAR_POP,
          CORR,
          REGR_SLOPE,
          REGR_INTERCEPT,
          WEIGHTED_AVG ->
          Kind.MOMENTS;
      case FIRST, LAST -> Kind.POSITION;
      case STRING_AGG -> Kind.TEXT;
      // A sketch cannot forget a value, and rows that can leave are stored anyway.
      case APPROX_COUNT_DISTINCT -> removal == Removal.NEVER ? Kind.SKETCH : Kind.COUNT;
      case APPROX_PERCENTILE -> Kind.ROUNDED;
      case APPROX_TOP_K -> Kind.FREQUENT;
      case PLUG_IN, DEFINED -> Kind.PLUG_IN;
    };
  }

  private Feed feed(Need need, AggregateCall call) {
    List<Argument> arguments = need.arguments();
    // A value leaves DISTINCT with its last row, which need not be in the order that values came.
    Removal seen = need.distinct() && removal != Removal.NEVER ? Removal.ANY_ORDER : removal;
    boolean ordered =
        List.of(Kind.BEST, Kind.POSITION, Kind.TEXT, Kind.PLUG_IN).contains(need.kind());
    boolean byAge = ordered && seen == Removal.ANY_ORDER;
    usesAge |= byAge;
    Accumulator accumulator = accumulator(need.kind(), call, arguments, seen);
    if (need.distinct()) {
      accumulator =
          byAge
              ? new Distinct.ByOldest(layout, arguments, accumulator)
              : new Distinct.ByCount(layout, arguments, accumulator);
    }
    return new Feed(accumulator, arguments.subList(Inputs.nullable(call), arguments.size()));
  }

  private Accumulator accumulator(
      Kind kind, AggregateCall call, List<Argument> arguments, Removal seen) {
    AggregateFunction function = call.function();
    boolean greatest = function == AggregateFunction.MAX || function == AggregateFunction.MAX_BY;
    return switch (kind) {
      case COUNT -> new Count(layout);
      case SUM ->
          arguments.get(0).type() == Type.FLOAT
              ? new FloatSum(layout, arguments.get(0))
              : new IntegerSum(layout, arguments.get(0));
      case EXTREME ->
          seen == Removal.NEVER
              ? new Extreme.Running(layout, arguments.get(0), greatest)
              : new Extreme.Sliding(layout, arguments.get(0), greatest);
      case BEST ->
          Best.of(layout, seen, arguments.get(0), arguments.get(arguments.size() - 1), greatest);
      case SORTED -> new SortedValues(layout, arguments.get(0));
      case MOMENTS -> new Moments(layout, arguments);
      case POSITION ->
          new Position(
              layout,
              seen,
              arguments.get(0),
              function == AggregateFunction.LAST,
              call.arguments().size() == 1 ? 0 : Long.parseLong(setting(call)));
      case SKETCH -> new DistinctSketch(layout, arguments.get(0));
      case ROUNDED -> new RoundedValues(layout, arguments.get(0));
      case FREQUENT ->
          new FrequentValues(layout, seen, call, arguments.get(0), limits.recordBytes());
      case TEXT ->
          new JoinedText(layout, seen, arguments.get(0), setting(call), limits.recordBytes());
      case PLUG_IN ->
          call.routine() == null
              ? new PlugInAccumulator(layout, seen, call, arguments)
              : routines.accumulator(layout, seen, call, arguments);
    };
  }

  /** The constant that is the second argument of some aggregates. */
  static String setting(AggregateCall call) {
    return Objects.requireNonNull(((Expression.Constant) call.arguments().get(1)).text());
  }

  private static boolean ignoresRepeats(AggregateFunction function) {
    return switch (function) {
      case MIN, MAX, MIN_BY, MAX_BY -> true;
      default -> false;
    };
  }
}
