package dev.millrace.cases.random.naive;

import dev.millrace.model.Row;
import dev.millrace.model.pattern.RowPattern;
import dev.millrace.model.pattern.RowSequence;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.window.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Makes the naive form of each operator. Those that are not queries are small enough to be here.
 */
record Statements(NaiveRun run) implements Operator.Visitor<Statement> {
  @Override
  public Statement select(Operator.Select select) {
    return new OneSourceQuery(select, select.groupBy(), null, run);
  }

  @Override
  public Statement aggregate(Operator.Aggregate aggregate) {
    return new OneSourceQuery(aggregate, aggregate.grouping().keys(), aggregate.grouping(), run);
  }

  @Override
  public Statement slice(Operator.Slice slice) {
    return slice.slicing().accept(new SliceQueries(slice, run));
  }

  @Override
  public Statement over(Operator.Over over) {
    return new OverQuery(over, run);
  }

  @Override
  public Statement join(Operator.Join join) {
    return new JoinQuery(join, run);
  }

  @Override
  public Statement match(Operator.Match match) {
    return match.rule() instanceof RowPattern pattern
        ? new PatternQuery(match, pattern, run)
        : new SequenceQuery(match, (RowSequence) match.rule(), run);
  }

  @Override
  public Statement values(Operator.Values values) {
    Schedule ticks = values.ticks();
    return new Statement(values, run) {
      @Override
      void onStep(int source, Step step, boolean triggers) {}

      @Override
      void startUp() {
        if (ticks == null) {
          publishAll();
        }
      }

      @Override
      void fireOutput(long instant) {
        if (nextInstant(instant - 1) == instant) {
          publishAll();
        }
      }

      @Override
      long nextInstant(long clock) {
        return ticks == null ? Long.MAX_VALUE : ticks.after(clock);
      }

      private void publishAll() {
        List<Row> rows =
            values.rows().stream().map(items -> evaluator.row(items, scope())).toList();
        rows.forEach(row -> run.publish(values.into(), row));
      }
    };
  }

  @Override
  public Statement branch(Operator.Branch branch) {
    return new Statement(branch, run) {
      @Override
      void onStep(int source, Step step, boolean triggers) {
        Row row = step.arrivals().get(0).row;
        branch.arms().stream()
            .filter(arm -> evaluator.holds(arm.condition(), scope(row)))
            .findFirst()
            .ifPresent(arm -> run.publish(arm.into(), evaluator.row(arm.items(), scope(row))));
      }
    };
  }

  @Override
  public Statement backlog(Operator.Backlog backlog) {
    List<Row> waiting = new ArrayList<>();
    return new Statement(backlog, run) {
      @Override
      void onStep(int source, Step step, boolean triggers) {
        waiting.add(step.arrivals().get(0).row);
      }

      @Override
      void release() {
        waiting.forEach(row -> run.publish(backlog.into(), row));
      }
    };
  }

  @Override
  public Statement removed(Operator.Removed removed) {
    Evaluator evaluator = run.evaluator();
    return answering(
        removed,
        step -> {
          for (Held held : step.removed()) {
            run.publish(removed.into(), evaluator.row(removed.items(), evaluator.scope(held.row)));
          }
        });
  }

  @Override
  public Statement publish(Operator.Publish publish) {
    Statement statement = answering(publish, step -> {});
    run.expose(publish.window(), statement.windows.get(0));
    return statement;
  }

  @Override
  public Statement sink(Operator.Sink sink) {
    List<Row> output = run.output(sink.source().channel());
    return answering(sink, step -> output.add(step.arrivals().get(0).row));
  }

  private Statement answering(Operator operator, Consumer<Step> answer) {
    return new Statement(operator, run) {
      @Override
      void onStep(int source, Step step, boolean triggers) {
        answer.accept(step);
      }
    };
  }
}
