package dev.millrace.planner.wire;

import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Cell;
import dev.millrace.model.query.Results;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Edit;
import dev.millrace.model.window.Window;
import java.util.List;
import java.util.function.UnaryOperator;

/** Copies an operator under an id, with its channels renamed and its edits filled in. */
record Renaming(String id, UnaryOperator<String> channels, UnaryOperator<Edit> edits)
    implements Operator.Visitor<Operator> {
  @Override
  public Operator select(Operator.Select old) {
    return new Operator.Select(
        id,
        source(old.source()),
        cells(old),
        old.lookups(),
        old.where(),
        old.groupBy(),
        results(old));
  }

  @Override
  public Operator aggregate(Operator.Aggregate old) {
    return new Operator.Aggregate(
        id,
        source(old.source()),
        cells(old),
        old.lookups(),
        old.where(),
        old.grouping(),
        results(old));
  }

  @Override
  public Operator slice(Operator.Slice old) {
    return new Operator.Slice(
        id,
        old.sources().stream().map(this::source).toList(),
        old.links(),
        old.probes(),
        old.slicing(),
        old.role(),
        cells(old),
        old.lookups(),
        old.where(),
        old.grouping(),
        results(old));
  }

  @Override
  public Operator over(Operator.Over old) {
    return new Operator.Over(
        id,
        source(old.source()),
        cells(old),
        old.lookups(),
        old.where(),
        old.calls(),
        old.slide(),
        old.having(),
        results(old));
  }

  @Override
  public Operator join(Operator.Join old) {
    return new Operator.Join(
        id,
        old.sources().stream().map(this::source).toList(),
        old.links(),
        old.probes(),
        cells(old),
        old.lookups(),
        old.where(),
        old.groupBy(),
        old.grouping(),
        results(old));
  }

  @Override
  public Operator match(Operator.Match old) {
    return new Operator.Match(
        id,
        old.sources().stream().map(this::source).toList(),
        old.rule(),
        cells(old),
        old.where(),
        results(old));
  }

  @Override
  public Operator values(Operator.Values old) {
    return new Operator.Values(id, old.rows(), old.ticks(), cells(old), channels.apply(old.into()));
  }

  @Override
  public Operator branch(Operator.Branch old) {
    return new Operator.Branch(id, source(old.source()), cells(old), old.arms());
  }

  @Override
  public Operator backlog(Operator.Backlog old) {
    return new Operator.Backlog(id, old.source(), old.into());
  }

  @Override
  public Operator removed(Operator.Removed old) {
    return new Operator.Removed(id, source(old.source()), old.items(), old.into(), old.changes());
  }

  @Override
  public Operator publish(Operator.Publish old) {
    return new Operator.Publish(id, old.window(), source(old.source()), old.indexColumns());
  }

  @Override
  public Operator sink(Operator.Sink old) {
    return new Operator.Sink(
        id, old.source(), old.topic(), old.key(), old.tombstoneColumn(), old.format());
  }

  private Source source(Source old) {
    Window window = old.window();
    return new Source(
        channels.apply(old.channel()),
        old.alias(),
        window == null
            ? null
            : new Window(
                window.lifetime(),
                window.capacity(),
                window.per(),
                window.edits().stream().map(edits).toList()),
        old.asked());
  }

  private List<Cell> cells(Operator old) {
    return old.cells().stream()
        .map(cell -> new Cell(channels.apply(cell.channel()), cell.initial()))
        .toList();
  }

  private Results results(Operator.Query old) {
    Results results = old.results();
    return new Results(results.selection(), results.output(), channels.apply(results.into()));
  }
}
