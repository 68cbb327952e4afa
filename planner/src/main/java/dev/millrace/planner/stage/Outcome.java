package dev.millrace.planner.stage;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.query.Selection;
import dev.millrace.model.window.Slicing;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an operator makes of its sources' rows, and what that needs. All its expressions read those
 * rows: a GROUP BY value stands in place of its slot.
 */
record Outcome(List<Need> needs, List<Made> made) {
  /** The columns of rows that go into a channel. */
  record Made(String into, List<Expression> items) {}

  static Outcome of(Operator operator, Flow flow) {
    return operator.accept(new Finder(flow));
  }

  /** Whether the rule looks at one result at a time. */
  static boolean ignoresGroups(OutputClause.Rule rule) {
    return rule instanceof OutputClause.OnArrival
        || (rule instanceof OutputClause.ByTime byTime && byTime.form() == OutputClause.Form.AFTER);
  }

  private record Finder(Flow flow) implements Operator.Visitor<Outcome> {
    @Override
    public Outcome select(Operator.Select select) {
      return query(select, null, false);
    }

    @Override
    public Outcome aggregate(Operator.Aggregate aggregate) {
      return query(aggregate, aggregate.grouping(), true);
    }

    @Override
    public Outcome slice(Operator.Slice slice) {
      if (slice.role() == Operator.Slice.Role.PARTIAL) {
        return query(slice, null, false);
      }
      Outcome outcome = query(slice, slice.grouping(), true);
      if (slice.grouping() != null || slice.slicing() instanceof Slicing.ByTime) {
        return outcome;
      }
      List<Need> needs = new ArrayList<>(outcome.needs());
      needs.add(new Need("a session or a slice of rows with no GROUP BY", List.of()));
      return new Outcome(needs, outcome.made());
    }

    @Override
    public Outcome over(Operator.Over over) {
      Outcome ofRows = query(over, null, false);
      List<Need> needs = new ArrayList<>(ofRows.needs());
      over.frames().forEach(frame -> needs.add(new Need("an OVER clause", frame.partitionBy())));
      return new Outcome(needs, ofRows.made());
    }

    @Override
    public Outcome join(Operator.Join join) {
      boolean windowsOnly = join.sources().stream().allMatch(source -> source.window() != null);
      return query(join, join.grouping(), windowsOnly && join.grouping() != null);
    }

    @Override
    public Outcome match(Operator.Match match) {
      return query(match, null, match.rule().endsInAbsence());
    }

    @Override
    public Outcome values(Operator.Values values) {
      return new Outcome(List.of(new Need("VALUES", List.of())), List.of());
    }

    @Override
    public Outcome branch(Operator.Branch branch) {
      return new Outcome(
          List.of(), branch.arms().stream().map(arm -> new Made(arm.into(), arm.items())).toList());
    }

    @Override
    public Outcome backlog(Operator.Backlog backlog) {
      List<Expression> fields = Provenance.fields(flow.channel(backlog.into()).schema());
      return new Outcome(List.of(), List.of(new Made(backlog.into(), fields)));
    }

    @Override
    public Outcome removed(Operator.Removed removed) {
      List<Need> needs =
          removed.changes() ? List.of(new Need("the feed of its mirrors", List.of())) : List.of();
      return new Outcome(needs, List.of(new Made(removed.into(), removed.items())));
    }

    @Override
    public Outcome publish(Operator.Publish publish) {
      return new Outcome(List.of(), List.of());
    }

    @Override
    public Outcome sink(Operator.Sink sink) {
      List<Expression> fields = Provenance.fields(flow.channel(sink.source().channel()).schema());
      List<Expression> key = sink.key().stream().map(fields::get).toList();
      return new Outcome(
          key.isEmpty() ? List.of() : List.of(new Need("the topic's KEY", key)), List.of());
    }

    /** A query whose results, if {@code gathers}, come from the rows of many triggers. */
    private static Outcome query(
        Operator.Query query, @Nullable Grouping grouping, boolean gathers) {
      List<Need> needs = new ArrayList<>();
      if (grouping != null && gathers) {
        needs.add(new Need("the aggregate", grouping.keys()));
      }
      OutputClause output = query.results().output();
      if (output != null && !ignoresGroups(output.rule())) {
        needs.add(new Need("the OUTPUT clause", overRows(output.per(), grouping, gathers)));
      }
      boolean ticks = output != null && output.rule() instanceof OutputClause.Ticks;
      if (query instanceof Operator.Slice slice && !ticks) {
        needs.addAll(toCompare(slice, grouping));
      } else if (query.results().selection().comparesResults() && (gathers || ticks)) {
        needs.add(new Need("DISTINCT, ORDER BY or LIMIT", List.of()));
      }
      List<Expression> items = overRows(query.results().selection().items(), grouping, gathers);
      return new Outcome(needs, List.of(new Made(query.results().into(), items)));
    }

    /** ORDER BY needs nothing: a slice's results leave each task sorted, and are merged. */
    private static List<Need> toCompare(Operator.Slice slice, @Nullable Grouping grouping) {
      List<Need> needs = new ArrayList<>();
      if (slice.slicing() instanceof Slicing.ByRows) {
        return needs;
      }
      Selection selection = slice.results().selection();
      if (selection.distinct()) {
        needs.add(new Need("DISTINCT", overRows(selection.items(), grouping, true)));
      }
      Selection.Limit limit = selection.limit();
      if (limit != null) {
        needs.add(new Need("LIMIT", overRows(limit.per(), grouping, true)));
      }
      return needs;
    }

    private static List<Expression> overRows(
        List<Expression> expressions, @Nullable Grouping grouping, boolean gathers) {
      if (grouping == null) {
        return expressions;
      }
      return expressions.stream()
          .map(each -> Expressions.rewrite(each, node -> overRows(node, grouping, gathers)))
          .toList();
    }

    /** A column outside GROUP BY is NULL once its group has emptied, so it tells nothing. */
    private static Expression overRows(Expression node, Grouping grouping, boolean gathers) {
      if (node instanceof Expression.Slot slot && slot.area() == Expression.Area.KEY) {
        return grouping.keys().get(slot.index());
      }
      boolean readsRow = node instanceof Expression.Field || node instanceof Expression.RowTime;
      return readsRow && gathers
          ? new Expression.Slot(Expression.Area.AGGREGATE, 0, node.type())
          : node;
    }
  }
}
