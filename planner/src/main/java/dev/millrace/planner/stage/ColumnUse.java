package dev.millrace.planner.stage;

import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.model.query.Frame;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.OutputClause;
import dev.millrace.model.query.Selection;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Edit;
import dev.millrace.model.window.Lifetime;
import dev.millrace.model.window.Window;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the columns that an operator reads on each of its ports. */
final class ColumnUse implements Operator.Visitor<ColumnUse> {
  private final Flow flow;
  private final Function<String, BitSet> wanted;
  private final List<BitSet> sources;
  private UnaryOperator<Integer> sourceOfRow = UnaryOperator.identity();

  private ColumnUse(Operator operator, Flow flow, Function<String, BitSet> wanted) {
    this.flow = flow;
    this.wanted = wanted;
    sources = operator.sources().stream().map(source -> new BitSet()).toList();
  }

  /** The columns for each port, given those that are wanted of each destination. */
  static List<BitSet> of(Operator operator, Flow flow, Function<String, BitSet> wanted) {
    ColumnUse use = operator.accept(new ColumnUse(operator, flow, wanted));
    return flow.ports(operator).stream().map(port -> use.ofPort(operator, port)).toList();
  }

  /** Whether computing it has no effect: no error to report, and no random number drawn. */
  static boolean canBeSkipped(Expression expression) {
    return !Expressions.any(
        expression,
        node ->
            node instanceof Expression.UserCall
                || (node instanceof Expression.Call call
                    && !call.function().onlyTests()
                    && call.function() != Builtin.NOW
                    && Provenance.plain(call).equals(call)));
  }

  @Override
  public ColumnUse select(Operator.Select select) {
    read(select.groupBy());
    return query(select, null);
  }

  @Override
  public ColumnUse aggregate(Operator.Aggregate aggregate) {
    return query(aggregate, aggregate.grouping());
  }

  @Override
  public ColumnUse slice(Operator.Slice slice) {
    slice.links().forEach(link -> read(link.on()));
    if (slice.role() == Operator.Slice.Role.MERGING) {
      sources.get(0).set(flow.channel(slice.sources().get(0).channel()).schema().size() - 1);
    }
    return query(slice, slice.grouping());
  }

  @Override
  public ColumnUse over(Operator.Over over) {
    over.frames().forEach(frame -> read(frame.partitionBy()));
    return query(
        over,
        new Grouping(
            List.of(), over.calls().stream().map(Frame.Call::aggregate).toList(), over.having()));
  }

  @Override
  public ColumnUse join(Operator.Join join) {
    join.links().forEach(link -> read(link.on()));
    for (Source source : join.sources()) {
      read(source.asked() == null ? List.of() : source.asked().parameters());
    }
    read(join.groupBy());
    return query(join, join.grouping());
  }

  @Override
  public ColumnUse match(Operator.Match match) {
    sourceOfRow = match.rule()::sourceOf;
    match.rule().expressions().forEach(this::read);
    return query(match, null);
  }

  @Override
  public ColumnUse values(Operator.Values values) {
    return this;
  }

  @Override
  public ColumnUse branch(Operator.Branch branch) {
    for (Operator.Branch.Arm arm : branch.arms()) {
      read(arm.condition());
      readWanted(arm.items(), arm.into());
    }
    return this;
  }

  @Override
  public ColumnUse backlog(Operator.Backlog backlog) {
    sources.get(0).or(wanted.apply(backlog.into()));
    return this;
  }

  @Override
  public ColumnUse removed(Operator.Removed removed) {
    readWanted(removed.items(), removed.into());
    return this;
  }

  @Override
  public ColumnUse publish(Operator.Publish publish) {
    return wholeRow(publish);
  }

  @Override
  public ColumnUse sink(Operator.Sink sink) {
    return wholeRow(sink);
  }

  private ColumnUse wholeRow(Operator.OfOneSource operator) {
    flow.allColumns(operator.source().channel()).forEach(sources.get(0)::set);
    return this;
  }

  private ColumnUse query(Operator.Query query, @Nullable Grouping grouping) {
    read(query.where());
    for (var lookup : query.lookups()) {
      collect(lookup.value(), 0, sources.get(lookup.source()));
      collect(lookup.per(), 0, sources.get(lookup.source()));
    }
    if (grouping != null) {
      read(grouping.keys());
      read(grouping.having());
      for (AggregateCall call : grouping.aggregates()) {
        read(call.arguments());
        read(call.filter());
      }
    }
    Selection selection = query.results().selection();
    selection.order().forEach(key -> read(key.value()));
    Selection.Limit limit = selection.limit();
    read(limit == null ? List.of() : limit.per());
    OutputClause output = query.results().output();
    read(output == null ? List.of() : output.per());
    // Results that are compared with each other, or kept for later, count in all their columns.
    if (selection.distinct() || output != null) {
      read(selection.items());
    } else {
      readWanted(selection.items(), query.results().into());
    }
    return this;
  }

  private void readWanted(List<Expression> items, String into) {
    BitSet columns = wanted.apply(into);
    for (int column = 0; column < items.size(); column++) {
      if (columns.get(column) || !canBeSkipped(items.get(column))) {
        read(items.get(column));
      }
    }
  }

  private void read(List<Expression> expressions) {
    expressions.forEach(this::read);
  }

  private void read(@Nullable Expression expression) {
    if (expression instanceof Expression.Field field) {
      sources.get(sourceOfRow.apply(field.source())).set(field.column());
    } else if (expression != null) {
      read(expression.children());
    }
  }

  private BitSet ofPort(Operator operator, Port port) {
    BitSet columns = new BitSet();
    switch (port.role()) {
      case ROWS -> {
        if (operator.sources().get(port.source()).asked() != null) {
          flow.allColumns(port.channel()).forEach(columns::set);
          return columns;
        }
        columns.or(sources.get(port.source()));
        Window window = operator.sources().get(port.source()).window();
        if (window != null) {
          collect(window, columns);
        }
      }
      case EDIT -> {
        Window window = Objects.requireNonNull(operator.sources().get(port.source()).window());
        collect(window.edits().get(port.index()), 1, columns);
      }
      case CELL -> columns.set(0);
      case START -> {}
    }
    return columns;
  }

  private static void collect(Window window, BitSet columns) {
    collect(window.per(), 0, columns);
    if (window.lifetime() instanceof Lifetime.PerRow perRow) {
      collect(perRow.interval(), 0, columns);
    }
    if (window.capacity() instanceof Capacity.Buckets buckets) {
      collect(buckets.by(), 0, columns);
    } else if (window.capacity() instanceof Capacity.Ranked ranked) {
      collect(ranked.by(), 0, columns);
    }
    window.edits().forEach(edit -> collect(edit, 0, columns));
  }

  private static void collect(Edit edit, int source, BitSet columns) {
    collect(edit.where(), source, columns);
    collect(Objects.requireNonNullElse(edit.update(), List.of()), source, columns);
    collect(Objects.requireNonNullElse(edit.otherwise(), List.of()), source, columns);
  }

  private static void collect(List<Expression> expressions, int source, BitSet columns) {
    expressions.forEach(expression -> collect(expression, source, columns));
  }

  private static void collect(@Nullable Expression expression, int source, BitSet columns) {
    if (expression instanceof Expression.Field field && field.source() == source) {
      columns.set(field.column());
    } else if (expression != null) {
      collect(expression.children(), source, columns);
    }
  }
}
