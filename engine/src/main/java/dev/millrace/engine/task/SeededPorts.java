package dev.millrace.engine.task;

import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Preview;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.order.Position;
import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Lineage;
import dev.millrace.model.plan.Operator;
import dev.millrace.state.Codecs;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import dev.millrace.state.bytes.RowCodec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The ports of one task that start from the same rows or value. */
final class SeededPorts {
  /** With no key, the port takes every row in every task. */
  private record Inlet(int ordinal, @Nullable KeyMaker key, Consumer<Row> port) {}

  private final TaskSetup setup;
  private final List<Inlet> inlets = new ArrayList<>();
  private final Scope scope = new Scope(new Preview(), 1);
  private final ByteWriter key = new ByteWriter();
  private final RowCodec columns;

  SeededPorts(List<Lineage.Seed> seeds, TaskParts task, Wiring wiring) {
    setup = task.setup();
    Operator first = task.program().operator(seeds.get(0).operator());
    Channel channel = task.program().channel(first.ports().get(seeds.get(0).port()).channel());
    columns = new RowCodec(channel.schema().types());
    for (Lineage.Seed seed : seeds) {
      Channel.Reader reader = new Channel.Reader(seed.operator(), seed.port());
      List<Expression> values =
          setup.plan().lineage().home(seed.operator()).orElseThrow().keys().get(seed.port());
      inlets.add(
          new Inlet(
              channel.readers().indexOf(reader),
              values.isEmpty() ? null : task.compiler().key(values),
              wiring.port(reader)));
    }
    inlets.sort(Comparator.comparingInt(Inlet::ordinal));
  }

  void setCell(ByteReader parcel) {
    Row value = columns.read(parcel);
    inlets.forEach(inlet -> inlet.port().accept(value));
  }

  /** Reads a row of a window. */
  Row read(byte[] stored) {
    return Codecs.row(columns).read(new ByteReader(stored));
  }

  boolean wants(Row row) {
    return inlets.stream().anyMatch(inlet -> owns(inlet, row));
  }

  void deliver(Row row, Position at) {
    int depth = at.depth();
    for (Inlet inlet : inlets) {
      if (owns(inlet, row)) {
        at.descend(inlet.ordinal());
        inlet.port().accept(row);
        at.back(depth);
      }
    }
  }

  private boolean owns(Inlet inlet, Row row) {
    if (inlet.key() == null) {
      return true;
    }
    scope.setSource(0, row);
    key.clear();
    inlet.key().write(scope, key);
    return KeyCodec.taskOf(key, setup.stage().tasks()) == setup.task();
  }
}
