package dev.millrace.engine.aggregate;

import dev.millrace.engine.expression.Routines;
import dev.millrace.engine.window.Reading;
import dev.millrace.model.Row;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.expression.RoutineUse.Over;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.RowCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate that is written in SQL. Where its rows only grow, or it follows a frame by itself, a
 * group keeps the aggregate's tables. Elsewhere it keeps the arguments, and the aggregate runs
 * afresh over them for each result.
 */
final class RoutineAccumulator implements Accumulator {
  private final Routines.Aggregate aggregate;
  private final boolean overStream;
  private final List<Argument> arguments;
  private final RowCodec codec;
  private final Row given;
  private final Layout.Part<Routines.Group> tables;
  private final @Nullable History history;
  private final int count;
  private final ByteWriter record = new ByteWriter();

  /** The results of the group that was read last. */
  private final List<Row> results = new ArrayList<>();

  private final Row nulls = new Row(0);

  RoutineAccumulator(
      Layout layout,
      Removal removal,
      AggregateCall call,
      List<Argument> columns,
      Routines.Aggregate aggregate) {
    Over over = Objects.requireNonNull(call.routine()).over();
    this.aggregate = aggregate;
    overStream = over == Over.STREAM;
    arguments = columns.subList(0, call.arguments().size());
    codec = new RowCodec(Expressions.types(call.arguments()));
    given = new Row(arguments.size());
    boolean afresh = over == Over.WINDOW && (removal != Removal.NEVER || aggregate.varies());
    history = afresh ? History.of(layout, removal, Place::age) : null;
    tables = layout.part(aggregate, aggregate::newGroup, Routines.Group::release);
    count = layout.word();
  }

  @Override
  public void add(Accumulators group, Row inputs, Place place) {
    group.words[count]++;
    for (int i = 0; i < arguments.size(); i++) {
      given.copy(i, inputs, arguments.get(i).column());
    }
    if (history == null) {
      tables.open(group).add(given);
    } else {
      record.clear();
      codec.write(given, record);
      history.add(group, place, record);
    }
  }

  @Override
  public void remove(Accumulators group, Row inputs, Place place) {
    group.words[count]--;
    if (history == null) {
      tables.open(group).removeOldest();
    } else {
      history.remove(group, place);
    }
  }

  /** It has any number of results, so they are read through {@link RoutineResults}. */
  @Override
  public Reading reading(AggregateCall call, Failures failures) {
    return (group, target, column) -> {};
  }

  /** The results of a group, good until the next call. A row of no columns is all NULL. */
  List<Row> results(Accumulators group) {
    results.clear();
    if (group.words[count] == 0) {
      if (!overStream) {
        results.add(nulls);
      }
    } else if (history == null) {
      tables.open(group).results(results);
    } else {
      Routines.Group fresh = aggregate.newGroup();
      history.forEach(
          group,
          found -> {
            codec.read(found, given);
            fresh.add(given);
          });
      fresh.results(results);
      fresh.release();
    }
    return results;
  }
}
