package dev.millrace.engine.join;

import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.RunningOperator;
import dev.millrace.engine.relation.Groups;
import dev.millrace.engine.relation.JoinedRow;
import dev.millrace.engine.relation.OrderedMatches;
import dev.millrace.engine.result.Publisher;
import dev.millrace.engine.window.HeldRow;
import dev.millrace.engine.window.WindowListener;
import dev.millrace.model.Row;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Port;
import dev.millrace.model.query.Grouping;
import dev.millrace.model.query.Search;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A stream joined to windows. Only the stream's rows trigger, and aggregates cover the rows joined
 * to one of them. All searching is over before anything is published, so a loop may then change the
 * windows.
 */
final class StreamJoin implements RunningOperator {
  private final Port[] ports;
  private final int stream;
  private final boolean streamHasLookups;
  private final JoinSource[] sources;
  private final AskedRows[] asked;
  private final JoinedRow joined;
  private final OrderedMatches matches;
  private final @Nullable Groups groups;
  private final Publisher publisher;
  private final BooleanSupplier take = this::take;

  StreamJoin(Operator.Join plan, int stream, OperatorContext context) {
    ports = plan.ports().toArray(Port[]::new);
    this.stream = stream;
    streamHasLookups = plan.lookups().stream().anyMatch(lookup -> lookup.source() == stream);
    JoinParts parts = JoinParts.of(plan, Indexer::new, context);
    sources = parts.sources().toArray(JoinSource[]::new);
    asked =
        parts.sources().stream()
            .map(JoinSource::asked)
            .filter(Objects::nonNull)
            .toArray(AskedRows[]::new);
    joined = parts.joined();
    Grouping grouping = plan.grouping();
    groups = grouping == null ? null : new Groups(grouping, joined, context.compiler());
    int most = grouping == null ? context.limits().resultsPerRow() : Integer.MAX_VALUE;
    matches =
        new OrderedMatches(
            joined, parts.finders().of(Search.results(plan.links(), stream)), held -> held <= most);
    publisher = Publisher.of(plan.results(), context);
  }

  @Override
  public void accept(int port, Row row) {
    int source = ports[port].source();
    if (source != stream || streamHasLookups) {
      sources[source].accept(ports[port], row);
    }
    if (source == stream) {
      joined.bind(stream, sources[stream].withPrevious(row), 0);
      for (AskedRows rows : asked) {
        rows.ask(joined.scope());
      }
      matches.forEach(take);
      if (groups != null) {
        groups.drain(this::takeGroup);
      }
      publisher.publish();
    }
  }

  private boolean take() {
    if (groups == null) {
      return publisher.add(joined.scope(), true);
    }
    groups.add();
    return true;
  }

  private void takeGroup(boolean satisfiesHaving) {
    if (satisfiesHaving) {
      publisher.add(joined.scope(), true);
    } else {
      publisher.endGroup(joined.scope());
    }
  }

  /** Keeps a source's indexes, if it has any, in step with its window. */
  private final class Indexer implements WindowListener {
    private final int source;

    Indexer(int source) {
      this.source = source;
    }

    @Override
    public void arrived(HeldRow row, boolean kept) {
      if (kept) {
        sources[source].add(row.id(), sources[source].withPrevious(row.row()));
      }
    }

    @Override
    public void returned(HeldRow row) {
      sources[source].add(row.id(), sources[source].withoutPrevious(row.row()));
    }

    @Override
    public void removed(HeldRow row, boolean due) {
      sources[source].remove(row.id(), row.row());
    }
  }
}
