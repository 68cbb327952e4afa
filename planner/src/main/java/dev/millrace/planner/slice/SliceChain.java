package dev.millrace.planner.slice;

import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.query.Probe;
import dev.millrace.model.query.Probes;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.SliceConditions;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Slicing;
import dev.millrace.planner.wire.Circuit;
import dev.millrace.planner.wire.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a slice into the operators that run it. Those of one chain are neighbours in the text, so
 * their turns follow each other and together are the statement's turn.
 */
public final class SliceChain {
  /** Each leaves the operator that publishes the statement's results last. */
  private static final List<BiFunction<Operator.Slice, Channels, List<Operator.Slice>>> PASSES =
      List.of(SplitOffAggregates::apply, SplitOffRanking::apply, PreAggregate::apply);

  private SliceChain() {}

  /** The parts that stand for a part whose operator is a slice, upstream first. */
  public static List<Part> of(
      Part whole, Operator.Slice slice, List<Schema> ofSources, Circuit circuit) {
    Channels channels = new Channels(circuit, slice.sources(), ofSources);
    List<Operator.Slice> chain = List.of(withSessionsApart(slice));
    for (BiFunction<Operator.Slice, Channels, List<Operator.Slice>> pass : PASSES) {
      chain = chain.stream().flatMap(link -> pass.apply(link, channels).stream()).toList();
    }
    List<Part> parts = new ArrayList<>();
    Operator.Slice last = finished(chain.get(chain.size() - 1));
    for (Operator.Slice link : chain.subList(0, chain.size() - 1)) {
      boolean partial = link.role() == Operator.Slice.Role.PARTIAL;
      String role = partial ? "-totals" : link.grouping() == null ? "-rows" : "-groups";
      parts.add(
          new Part(finished(link), whole.label() + role, whole.span(), !partial, List.of(), last));
    }
    parts.add(new Part(last, whole.label(), whole.span(), true, splitBy(whole, slice, last)));
    return parts;
  }

  /** Whether DISTINCT, ORDER BY or LIMIT acts on a slice, rather than on a tick or not at all. */
  static boolean comparesAtClose(Results results) {
    OutputClause output = results.output();
    return results.selection().comparesResults()
        && (output == null || !(output.rule() instanceof OutputClause.Ticks));
  }

  static boolean readsRow(Expression node) {
    return node instanceof Expression.Field
        || node instanceof Expression.RowTime
        || (node instanceof Expression.Slot slot && slot.area() == Expression.Area.LOOKUP);
  }

  /** A slice of the results that an earlier one publishes into a channel. */
  static Operator.Slice behind(
      Operator.Slice earlier,
      String channel,
      Slicing slicing,
      @Nullable Grouping grouping,
      Results results) {
    return new Operator.Slice(
        earlier.id(),
        List.of(new Source(channel, earlier.sources().get(0).alias(), null)),
        List.of(),
        List.of(),
        slicing,
        Operator.Slice.Role.WHOLE,
        earlier.cells(),
        List.of(),
        null,
        grouping,
        results);
  }

  private static Operator.Slice withSessionsApart(Operator.Slice slice) {
    Grouping grouping = slice.grouping();
    return slice.slicing() instanceof Slicing.BySession
            && grouping != null
            && comparesAtClose(slice.results())
        ? slice.publishing(grouping, GroupSlices.apart(slice.results(), grouping))
        : slice;
  }

  /** With its probes, and without cells if it reads none. */
  private static Operator.Slice finished(Operator.Slice slice) {
    SliceConditions conditions = SliceConditions.of(slice.links(), slice.where(), slice.lookups());
    List<Probe> probes = Probes.of(conditions.atClose(), conditions.searches());
    boolean readsCell =
        slice
            .expressions()
            .anyMatch(
                value ->
                    Expressions.any(
                        value,
                        node ->
                            node instanceof Expression.Slot slot
                                && slot.area() == Expression.Area.CELL));
    return new Operator.Slice(
        slice.id(),
        slice.sources(),
        slice.links(),
        probes,
        slice.slicing(),
        slice.role(),
        readsCell ? slice.cells() : List.of(),
        slice.lookups(),
        slice.where(),
        slice.grouping(),
        slice.results());
  }

  /** The statement's GROUP BY as the last operator's items read it: a topic's key follows it. */
  private static @Nullable List<Expression> splitBy(
      Part whole, Operator.Slice slice, Operator.Slice last) {
    List<Expression> written = whole.splitBy();
    if (written == null) {
      return null;
    }
    List<Expression> before = slice.results().selection().items();
    List<Expression> after = last.results().selection().items();
    List<Expression> keys = new ArrayList<>();
    for (Expression key : written) {
      keys.add(
          IntStream.range(0, before.size())
              .filter(item -> isOrWidens(before.get(item), key))
              .mapToObj(after::get)
              .findFirst()
              .orElse(key));
    }
    return keys;
  }

  private static boolean isOrWidens(Expression item, Expression key) {
    return item.equals(key)
        || (item instanceof Expression.Call call
            && call.function() == Builtin.CAST
            && call.type().isNumber()
            && key.type().isNumber()
            && key.type() != Type.FLOAT
            && call.arguments().get(0).equals(key));
  }
}
