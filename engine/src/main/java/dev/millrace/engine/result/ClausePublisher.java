package dev.millrace.engine.result;

import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Outlet;
import dev.millrace.engine.operator.Phase;
import dev.millrace.engine.relation.Arrangement;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.query.Results;
import dev.millrace.state.Codec;
import dev.millrace.state.Codecs;
import dev.millrace.state.StateOwner;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.RowCodec;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * A select list with DISTINCT, ORDER BY, LIMIT or OUTPUT. The first three come before the OUTPUT
 * rule, unless that ticks: then they act on the tick alone.
 */
final class ClausePublisher implements Publisher {
  private final Projection items;
  private final KeyMaker groupKey;
  private final Arrangement arrangement;
  private final Outlet outlet;
  private final ResultBuffer<Result> buffer;
  private final boolean compares;
  private final boolean ticks;
  private final boolean followsGroups;
  private final OutputRule rule;

  /** Where a timer's result goes first. */
  private final BiConsumer<Result, byte[]> due;

  private final ByteWriter key = new ByteWriter();

  ClausePublisher(Results results, OperatorContext context, Phase phase) {
    OutputClause output = results.output();
    items = context.compiler().projection(results.selection().items());
    groupKey = context.compiler().key(output == null ? List.of() : output.per());
    arrangement = new Arrangement(results.selection(), context.compiler());
    Outlet into = context.outlet(results.into());
    outlet = into;
    buffer = new ResultBuffer<>(context);
    compares = results.selection().comparesResults();
    ticks = output != null && output.rule() instanceof OutputClause.Ticks;
    followsGroups = results.dropsEmptiedGroups();

    StateOwner state = context.state().part("output");
    Codec<Row> rows = Codecs.row(new RowCodec(Expressions.types(results.selection().items())));
    BiConsumer<Result, byte[]> arranged =
        ticks ? (result, order) -> into.publish(result.row(), order) : this::pass;
    BiConsumer<Result, byte[]> unarranged =
        compares
            ? new HeldResults(
                    arrangement,
                    context,
                    ticks ? Phase.TIMER : phase,
                    state.map("held"),
                    Result.codec(rows),
                    arranged)
                ::hold
            : arranged;
    due = ticks ? this::pass : unarranged;
    rule =
        output == null
            ? (result, order) -> result.row()
            : output.rule().accept(new OutputRules(context, state, rows, into, unarranged));
  }

  @Override
  public boolean add(Scope scope, boolean arrival) {
    if (!buffer.admit()) {
      return false;
    }
    if (ticks) {
      // Nothing leaves before the tick, and an endGroup that follows must find the result there.
      pass(compute(scope, arrival), Bytes.EMPTY);
    } else {
      buffer.add(compute(scope, arrival));
    }
    return true;
  }

  @Override
  public void publish() {
    List<Result> results = buffer.results();
    if (compares && !results.isEmpty()) {
      results = arrangement.apply(results);
    }
    for (int i = 0; i < results.size(); i++) {
      Row row = rule.pass(results.get(i), ByteBuffer.allocate(Integer.BYTES).putInt(i).array());
      if (row != null) {
        outlet.publish(row, i);
      }
    }
    buffer.clear();
  }

  @Override
  public void publishDue(Scope scope, byte[] order) {
    due.accept(compute(scope, false), order);
  }

  @Override
  public boolean followsGroups() {
    return followsGroups;
  }

  @Override
  public void endGroup(Scope scope) {
    if (followsGroups) {
      rule.endGroup(group(scope));
    }
  }

  @Override
  public void endGroup(byte[] group) {
    if (followsGroups) {
      rule.endGroup(group);
    }
  }

  private void pass(Result result, byte[] order) {
    Row row = rule.pass(result, order);
    if (row != null) {
      outlet.publish(row, order);
    }
  }

  private Result compute(Scope scope, boolean arrival) {
    return new Result(
        items.apply(scope),
        arrival,
        group(scope),
        arrangement.sortKey(scope),
        arrangement.limitKey(scope));
  }

  private byte[] group(Scope scope) {
    key.clear();
    groupKey.write(scope, key);
    return key.toBytes();
  }
}
