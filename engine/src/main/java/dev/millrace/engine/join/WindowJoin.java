package dev.millrace.engine.join;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.result.Publisher;
import dev.millrace.engine.window.HeldRow;
import dev.millrace.engine.window.WindowListener;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Joins;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.model.window.Lifetime;
import dev.millrace.model.window.Window;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join of windows only, of which any triggers. A step is gathered whole before it is joined,
 * since FIRST and LAST read a window as it is after the step.
 */
final class WindowJoin implements RunningOperator {
  private final Port[] ports;
  private final JoinSource[] sources;
  private final Publisher publisher;

  /** Makes the results of a query without aggregates. */
  private final @Nullable ArrivalResults arrivals;

  private final @Nullable WholeJoin whole;
  private final List<Change> step = new ArrayList<>();

  WindowJoin(Operator.Join plan, OperatorContext context) {
    ports = plan.ports().toArray(Port[]::new);
    JoinParts parts =
        JoinParts.of(
            plan, source -> new Steps(source, plan.sources().get(source).window()), context);
    sources = parts.sources().toArray(JoinSource[]::new);
    publisher = Publisher.of(plan.results(), context);
    arrivals = plan.grouping() == null ? new ArrivalResults(plan, parts, publisher, context) : null;
    whole = Joins.isFollowedWhole(plan) ? new WholeJoin(plan, parts, publisher, context) : null;
  }

  @Override
  public void accept(int port, Row row) {
    int source = ports[port].source();
    sources[source].accept(ports[port], row);
    apply(source);
    if (arrivals != null) {
      arrivals.add(source, step);
    }
    step.clear();
    if (whole != null) {
      whole.groups().addResults();
    }
    publisher.publish();
  }

  private void apply(int source) {
    for (int i = 0; i < step.size(); i++) {
      Change change = step.get(i);
      if (change.kind() != Change.Kind.LEAVES) {
        sources[source].add(change.id(), change.row());
      }
      if (whole != null) {
        whole.follow(source, change);
      }
      if (change.kind() == Change.Kind.LEAVES) {
        sources[source].remove(change.id(), change.row());
      }
    }
  }

  private final class Steps implements WindowListener {
    private final int source;
    private final boolean expiresSilently;

    Steps(int source, @Nullable Window window) {
      this.source = source;
      expiresSilently = window != null && window.lifetime() instanceof Lifetime.Jumping;
    }

    @Override
    public void arrived(HeldRow row, boolean kept) {
      if (kept) {
        step.add(
            new Change(Change.Kind.ARRIVES, row.id(), sources[source].withPrevious(row.row())));
      }
    }

    @Override
    public void returned(HeldRow row) {
      note(Change.Kind.RETURNS, row);
    }

    @Override
    public void removed(HeldRow row, boolean due) {
      note(Change.Kind.LEAVES, row);
    }

    @Override
    public void expiryPaused() {
      apply(source);
      step.clear();
      if (whole != null) {
        whole.groups().storeTouched();
      }
    }

    @Override
    public boolean finishExpiry() {
      expiryPaused();
      return whole == null || whole.groups().publishStored(expiresSilently);
    }

    private void note(Change.Kind kind, HeldRow row) {
      step.add(new Change(kind, row.id(), sources[source].withoutPrevious(row.row())));
    }
  }
}
