package dev.millrace.planner.explain;

import dev.millrace.model.Schema;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.AggregateFunction;
import dev.millrace.model.plan.Channel;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.model.query.DatabaseQuery;
import dev.millrace.model.query.Frame;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.Lookup;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.query.Probe;
import dev.millrace.model.query.Source;
import dev.millrace.model.query.TableCall;
import dev.millrace.model.window.Window;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Lists one operator's state and indexes. A visit gives the name of its kind. */
final class OperatorSurvey implements Operator.Visitor<String> {
  private static final Set<AggregateFunction> KEEP_EVERY_VALUE =
      EnumSet.of(
          AggregateFunction.MEDIAN, AggregateFunction.PERCENTILE, AggregateFunction.STRING_AGG);

  private final Function<String, Schema> schemas;
  private final Set<String> state = new LinkedHashSet<>();
  private final Set<String> indexes = new LinkedHashSet<>();
  private final List<String> warnings = new ArrayList<>();

  OperatorSurvey(Function<String, Schema> schemas) {
    this.schemas = schemas;
  }

  Report.OperatorPart describe(Operator operator) {
    String kind = operator.accept(this);
    new RoutineSurvey(state, warnings).describe(operator);
    if (operator instanceof Operator.Query query) {
      query.lookups().forEach(lookup -> lookup(lookup, query.sources().get(lookup.source())));
      OutputClause output = query.results().output();
      if (output != null) {
        state.addAll(output.rule().accept(new OutputBounds(output)));
      }
    }
    operator.cells().forEach(cell -> state.add("the latest value of " + cell.channel()));
    List<String> reads =
        operator.ports().stream()
            .map(Port::channel)
            .filter(channel -> !channel.equals(Channel.START) && !channel.equals(TableCall.CHANNEL))
            .distinct()
            .toList();
    return new Report.OperatorPart(
        operator.id(), kind, reads, writes(operator), List.copyOf(state), List.copyOf(indexes));
  }

  /** Each is the rest of a sentence about the operator. */
  List<String> warnings() {
    return warnings;
  }

  @Override
  public String select(Operator.Select select) {
    window(select.source());
    return "select";
  }

  @Override
  public String aggregate(Operator.Aggregate aggregate) {
    Window window = aggregate.source().window();
    Grouping grouping = aggregate.grouping();
    String groups = groups(grouping, aggregate.source());
    if (window != null && !WindowBounds.neverRemoves(window)) {
      window(aggregate.source());
      state.add(groups + ", while it has rows");
      return "aggregate";
    }
    state.add(groups + ", for ever");
    forEver(grouping);
    return "aggregate";
  }

  /** Warns of what grows in groups that never lose a row. */
  private void forEver(Grouping grouping) {
    for (AggregateCall call : grouping.aggregates()) {
      if (call.distinct() || KEEP_EVERY_VALUE.contains(call.function())) {
        String name = call.function() + (call.distinct() ? "(DISTINCT ...)" : "");
        state.add("every value that " + name + " has seen");
        unbounded(name + " remembers every value");
      }
    }
    if (!grouping.keys().isEmpty()) {
      unbounded("no group is ever forgotten");
    }
  }

  @Override
  public String slice(Operator.Slice slice) {
    SliceBounds bounds = new SliceBounds(slice, schemas);
    state.addAll(slice.slicing().accept(bounds));
    slice.probes().forEach(probe -> probe(probe, slice.sources()));
    return bounds.kind();
  }

  @Override
  public String over(Operator.Over over) {
    for (Frame frame : over.frames()) {
      String each = WindowBounds.each(frame.partitionBy(), schema(over.source()));
      state.add(
          switch (frame.reach()) {
            case ROWS -> "the last " + WindowBounds.rows(frame.preceding() + 1) + each;
            case RANGE ->
                "the rows of the last " + ExpressionText.interval(frame.preceding()) + each;
            case UNLIMITED -> "the aggregates" + each + ", for ever";
          });
    }
    for (Frame.Call call : over.calls()) {
      if (call.frame().reach() == Frame.Reach.UNLIMITED) {
        forEver(new Grouping(call.frame().partitionBy(), List.of(call.aggregate()), null));
      }
    }
    return "over";
  }

  @Override
  public String join(Operator.Join join) {
    join.sources().forEach(this::window);
    if (join.grouping() != null
        && join.sources().stream().allMatch(each -> each.window() != null)) {
      state.add("the aggregates of each group, while it has joined rows");
    }
    join.probes().stream()
        .filter(probe -> join.sources().get(probe.source()).window() != null)
        .filter(probe -> join.sources().get(probe.source()).asked() == null)
        .forEach(probe -> probe(probe, join.sources()));
    return "join";
  }

  private void probe(Probe probe, List<Source> sources) {
    Source source = sources.get(probe.source());
    Window window = source.window();
    if (!probe.key().isEmpty()) {
      indexes.add(source.alias() + " on " + ExpressionText.of(probe.key(), schema(source)));
    } else if (window == null || !WindowBounds.holdsOneRow(window)) {
      warnings.add(
          "has a join that scans all of %s for each row of %s; an equality between them would give it an index"
              .formatted(source.alias(), sources.get(probe.trigger()).alias()));
    }
  }

  @Override
  public String match(Operator.Match match) {
    return match
        .rule()
        .accept(
            new MatchSurvey(
                source -> schema(match.sources().get(source)), state, indexes, warnings));
  }

  @Override
  public String values(Operator.Values values) {
    return "values";
  }

  @Override
  public String branch(Operator.Branch branch) {
    return "branch";
  }

  @Override
  public String backlog(Operator.Backlog backlog) {
    state.add("the reference rows, until the clock starts");
    return "backlog";
  }

  @Override
  public String removed(Operator.Removed removed) {
    window(removed.source());
    return "removed rows";
  }

  @Override
  public String publish(Operator.Publish publish) {
    window(publish.source());
    for (int column : publish.indexColumns()) {
      indexes.add(publish.window() + " on " + schema(publish.source()).column(column).name());
    }
    return publish.isPublic() ? "public window" : "window";
  }

  @Override
  public String sink(Operator.Sink sink) {
    return "output";
  }

  private static List<String> writes(Operator operator) {
    return operator instanceof Operator.Sink sink
        ? List.of("topic " + sink.topic())
        : operator.destinations();
  }

  private void window(Source source) {
    Window window = source.window();
    if (source.asked() instanceof DatabaseQuery query) {
      DatabaseQuery.Cache cache = query.cache();
      state.add(
          "of %s, %s database %s"
              .formatted(
                  source.alias(),
                  cache == null
                      ? "nothing: each row asks"
                      : "in memory, at most " + cache.maximumSize() + " answers of",
                  query.service()));
    } else if (source.asked() instanceof TableCall call) {
      state.add("of " + source.alias() + ", nothing: each row calls " + call.function());
    } else if (window != null && source.asked() == null) {
      state.add("of " + source.alias() + ", " + WindowBounds.of(window, schema(source)));
      if (WindowBounds.growsWithEveryRow(window)) {
        unbounded("nothing limits the rows of the window on " + source.alias());
      }
    }
  }

  private void lookup(Lookup lookup, Source source) {
    if (lookup.kind() == Lookup.Kind.PREV) {
      state.add(
          "for PREV, the last "
              + WindowBounds.rows(lookup.offset())
              + WindowBounds.each(lookup.per(), schema(source)));
    }
  }

  private String groups(Grouping grouping, Source source) {
    return "the aggregates" + WindowBounds.each(grouping.keys(), schema(source));
  }

  private void unbounded(String why) {
    warnings.add("has unbounded state: " + why + "; a KEEP with an interval would bound it");
  }

  private Schema schema(Source source) {
    return schemas.apply(source.channel());
  }
}
