package dev.millrace.engine.task;

import dev.millrace.engine.join.Joins;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.over.OverSelect;
import dev.millrace.engine.pattern.Matchers;
import dev.millrace.engine.query.OneSourceOperators;
import dev.millrace.engine.query.SliceOperators;
import dev.millrace.engine.snapshot.PublishedWindow;
import dev.millrace.engine.source.BacklogOperator;
import dev.millrace.engine.source.BranchOperator;
import dev.millrace.engine.source.ValuesOperator;
import dev.millrace.engine.task.Counts.Counter;
import dev.millrace.engine.task.Counts.Measure;
import dev.millrace.model.plan.Operator;

/** Builds the running form of each kind of operator. */
record Operators(OperatorContext context, TaskOutput output, Counts counts)
    implements Operator.Visitor<RunningOperator> {
  @Override
  public RunningOperator select(Operator.Select select) {
    return OneSourceOperators.select(select, context);
  }

  @Override
  public RunningOperator aggregate(Operator.Aggregate aggregate) {
    return OneSourceOperators.aggregate(aggregate, context);
  }

  @Override
  public RunningOperator slice(Operator.Slice slice) {
    return SliceOperators.create(slice, context);
  }

  @Override
  public RunningOperator over(Operator.Over over) {
    return new OverSelect(over, context);
  }

  @Override
  public RunningOperator join(Operator.Join join) {
    return Joins.create(join, context);
  }

  @Override
  public RunningOperator match(Operator.Match match) {
    return Matchers.create(match, context);
  }

  @Override
  public RunningOperator values(Operator.Values values) {
    return new ValuesOperator(values, context);
  }

  @Override
  public RunningOperator branch(Operator.Branch branch) {
    return new BranchOperator(branch, context);
  }

  @Override
  public RunningOperator backlog(Operator.Backlog backlog) {
    return new BacklogOperator(backlog, context);
  }

  @Override
  public RunningOperator removed(Operator.Removed removed) {
    return OneSourceOperators.removed(removed, context);
  }

  @Override
  public RunningOperator publish(Operator.Publish publish) {
    return PublishedWindow.create(publish, context);
  }

  @Override
  public RunningOperator sink(Operator.Sink sink) {
    TaskOutput.Writer writer = output.writer(sink);
    Counter written = counts.counter(Measure.WRITTEN, sink.source().channel());
    return (port, row) -> {
      String limit = writer.write(row);
      if (limit == null) {
        written.value++;
      } else {
        context.trigger().limitReached(limit);
      }
    };
  }
}
