package dev.millrace.engine.task;

import dev.millrace.engine.operator.Absorber;
import dev.millrace.engine.order.Arrival;
import dev.millrace.engine.order.Inbox;
import dev.millrace.engine.order.Outbox;
import dev.millrace.engine.order.Position;
import dev.millrace.engine.task.Targets.Target;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Mirroring;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.model.plan.Route;
import dev.millrace.model.plan.Stage;
import dev.millrace.state.bytes.RowCodec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Builds the operators of a task and joins them to each other and to its exchanges.
 *
 * <p>Within a task a row reaches its readers by method calls, and is never held back. That is the
 * order of the sequential run because stages form no cycle: whatever lies between a delivery and
 * its last consequence follows from that delivery, and so cannot be on its way here from elsewhere.
 */
final class Wiring {
  private final TaskParts task;
  private final TaskSetup setup;
  private final List<String> masterFeeds;
  private final Map<String, HostedOperator> operators = new LinkedHashMap<>();
  private final Map<String, ChannelOutlet> outlets = new HashMap<>();
  private final Map<String, Outbox> outboxes = new LinkedHashMap<>();

  Wiring(TaskParts task) {
    this.task = task;
    setup = task.setup();
    masterFeeds =
        Mirroring.masters(setup.plan().program()).stream()
            .map(sink -> sink.source().channel())
            .toList();
    for (String id : setup.stage().operators()) {
      operators.put(id, new HostedOperator(task.program().operator(id), task, this::outlet));
    }
    setup.stage().routes().forEach(route -> outboxes.computeIfAbsent(route.to(), this::outbox));
    // A copy, because computeIfAbsent may rehash the map even when it finds its key.
    List.copyOf(outlets.keySet()).forEach(this::connect);
  }

  Collection<HostedOperator> operators() {
    return operators.values();
  }

  Collection<Outbox> outboxes() {
    return outboxes.values();
  }

  /** The readers of a channel that the task's input partition publishes into. */
  Consumer<Row> entry(String channel) {
    ChannelOutlet outlet = outlet(channel);
    connect(channel);
    return outlet;
  }

  /** Adds every task that sends to this one. */
  void addSenders(Inbox inbox) {
    List<Stage> stages = setup.plan().stages();
    for (int index = 0; index < setup.stageIndex(); index++) {
      Stage sender = stages.get(index);
      @Nullable Arrival[] arrivals = new Arrival[sender.routes().size()];
      boolean sends = false;
      for (int r = 0; r < arrivals.length; r++) {
        Route route = sender.routes().get(r);
        if (route.to().equals(setup.stage().id())) {
          arrivals[r] = new Arrival(codec(route), readers(route));
          sends = true;
        }
      }
      for (int each = 0; sends && each < sender.tasks(); each++) {
        inbox.addSender(index, each, sender.id(), arrivals);
      }
    }
  }

  private ChannelOutlet outlet(String channel) {
    return outlets.computeIfAbsent(channel, name -> new ChannelOutlet(task.course()));
  }

  private Outbox outbox(String to) {
    int index = setup.plan().indexOf(to);
    return new Outbox(
        setup.stageIndex(),
        setup.task(),
        to,
        setup.plan().stages().get(index).tasks(),
        task.records(),
        (receiver, frame) -> setup.output().frame(index, receiver, frame));
  }

  private void connect(String name) {
    Channel channel = task.program().channel(name);
    task.counts().follow(channel, outlet(name).rows);
    Map<Integer, Integer> routeOfReader = new HashMap<>();
    List<Route> routes = setup.stage().routes();
    for (int r = 0; r < routes.size(); r++) {
      if (routes.get(r).channel().equals(name)) {
        for (int reader : routes.get(r).readers()) {
          routeOfReader.put(reader, r);
        }
      }
    }
    List<Target> targets = new ArrayList<>();
    for (int ordinal = 0; ordinal < channel.readers().size(); ordinal++) {
      Integer r = routeOfReader.get(ordinal);
      if (r == null
          && name.equals(Channel.START)
          && !operators.containsKey(channel.readers().get(ordinal).operator())) {
        // The reader is in the stage of an input that was there before this one, and hears from
        // that.
        continue;
      }
      if (r == null) {
        targets.add(target(ordinal, channel.readers().get(ordinal)));
      } else if (routes.get(r).readers().get(0) == ordinal) {
        targets.add(new Target(ordinal, sender(r, routes.get(r))));
      }
    }
    outlet(name).connect(targets);
    if (channel.readers().stream().allMatch(this::isCell) || masterFeeds.contains(name)) {
      outlet(name).passReplay();
    }
  }

  private boolean isCell(Channel.Reader reader) {
    return task.program().operator(reader.operator()).ports().get(reader.port()).role()
        == Port.Role.CELL;
  }

  private RouteSender sender(int index, Route route) {
    return new RouteSender(
        index,
        route,
        task.compiler(),
        codec(route),
        outboxes.computeIfAbsent(route.to(), this::outbox),
        task.course().position);
  }

  /** A row arrives at the position of its first reader, and goes on from there to the others. */
  private Consumer<Row> readers(Route route) {
    List<Channel.Reader> readers = task.program().channel(route.channel()).readers();
    List<Target> targets =
        route.readers().stream().map(each -> target(each, readers.get(each))).toList();
    if (targets.size() == 1) {
      return targets.get(0).reader();
    }
    ChannelOutlet all = new ChannelOutlet(task.course());
    all.connect(targets);
    Position first = new Position();
    first.descend(route.readers().get(0));
    int lastStep = first.depth();
    Position position = task.course().position;
    return row -> {
      position.back(position.depth() - lastStep);
      all.accept(row);
    };
  }

  private Target target(int ordinal, Channel.Reader reader) {
    Absorber absorber = isCell(reader) ? null : absorberOf(reader);
    return absorber != null
        ? new Target(ordinal, absorber.reader(), null, absorber)
        : new Target(ordinal, port(reader), operatorOf(reader).gate(reader.port()), null);
  }

  /** A partial slice whose merging one is in this task only filters, so that one can do both. */
  private @Nullable Absorber absorberOf(Channel.Reader reader) {
    if (task.program().operator(reader.operator()) instanceof Operator.Slice slice
        && slice.role() == Operator.Slice.Role.PARTIAL) {
      Channel totals = task.program().channel(slice.results().into());
      HostedOperator merging = operators.get(totals.readers().get(0).operator());
      return merging == null ? null : merging.absorber(slice.where());
    }
    return operatorOf(reader).absorber(null);
  }

  Consumer<Row> port(Channel.Reader reader) {
    return operatorOf(reader).port(reader.port());
  }

  private HostedOperator operatorOf(Channel.Reader reader) {
    HostedOperator operator = operators.get(reader.operator());
    if (operator == null) {
      throw new IllegalStateException(
          "stage " + setup.stage().id() + " has no way to reach " + reader.operator());
    }
    return operator;
  }

  private RowCodec codec(Route route) {
    return new RowCodec(task.program().channel(route.channel()).schema().types(), route.columns());
  }
}
