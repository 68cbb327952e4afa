package dev.millrace.planner.stage;

import dev.millrace.model.plan.Channel.Reader;
import dev.millrace.model.plan.Input;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Route;
import dev.millrace.model.plan.Stage;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Decodes and sends only the columns that something reads. */
final class PruneColumns {
  private final Flow flow;
  private final Map<Reader, BitSet> byReader = new HashMap<>();
  private final Map<String, BitSet> byChannel = new HashMap<>();

  private PruneColumns(Flow flow) {
    this.flow = flow;
    for (int index = flow.groups().size() - 1; index >= 0; index--) {
      List<Operator> group = flow.groups().get(index);
      boolean loop = flow.isLoop(group);
      for (Operator operator : group) {
        // A redeploy may add a reader of any column, so what is stored cannot depend on the
        // readers.
        boolean whole = loop || !Unit.isStateless(operator);
        List<BitSet> used = ColumnUse.of(operator, flow, whole ? this::all : this::ofChannel);
        flow.inlets(operator).forEach(inlet -> byReader.put(inlet, used.get(inlet.port())));
      }
    }
  }

  static Plan apply(Plan plan, Flow flow) {
    PruneColumns pruning = new PruneColumns(flow);
    return Routes.withStages(
        Routes.map(plan, pruning::prune),
        stage -> {
          Stage.Feed feed = stage.feed();
          return feed == null ? stage : Routes.with(stage, pruning.prune(feed), stage.routes());
        });
  }

  private Route prune(Route route) {
    List<Integer> columns = ofReaders(flow.readers(route)).stream().boxed().toList();
    return new Route(
        route.channel(),
        route.readers(),
        route.to(),
        route.broadcast(),
        route.key(),
        columns,
        route.filter());
  }

  private Stage.Feed prune(Stage.Feed feed) {
    Input input =
        flow.program().inputs().stream()
            .filter(each -> each.name().equals(feed.input()))
            .findFirst()
            .orElseThrow();
    BitSet used = ofReaders(flow.readers(input.channel()));
    if (input.timing().column() >= 0) {
      used.set(input.timing().column());
    }
    return new Stage.Feed(feed.input(), used.stream().boxed().toList());
  }

  private BitSet all(String channel) {
    BitSet all = new BitSet();
    all.set(0, flow.channel(channel).schema().size());
    return all;
  }

  private BitSet ofChannel(String channel) {
    return byChannel.computeIfAbsent(channel, name -> ofReaders(flow.readers(name)));
  }

  private BitSet ofReaders(List<Reader> readers) {
    BitSet used = new BitSet();
    readers.forEach(reader -> used.or(Objects.requireNonNull(byReader.get(reader))));
    return used;
  }
}
