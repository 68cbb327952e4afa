package dev.millrace.planner.statement;

import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Query;
import dev.millrace.parser.ast.Statement;
import dev.millrace.planner.bind.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The streams and windows that a statement reads or edits, and those that it feeds. */
record Uses(List<Name> reads, List<Name> feeds) {
  private static final Uses NONE = new Uses(List.of(), List.of());

  static Uses of(Statement statement) {
    return statement.accept(new Finder());
  }

  private static final class Finder implements Statement.Visitor<Uses> {
    private final List<Name> reads = new ArrayList<>();

    @Override
    public Uses createSchema(Statement.CreateSchema statement) {
      return NONE;
    }

    @Override
    public Uses createStream(Statement.CreateStream statement) {
      return statement.query() == null
          ? NONE
          : feeding(statement.query(), List.of(statement.name()));
    }

    @Override
    public Uses createWindow(Statement.CreateWindow statement) {
      return new Uses(
          List.of(statement.name()), Stream.ofNullable(statement.removedInto()).toList());
    }

    @Override
    public Uses createParameter(Statement.CreateParameter statement) {
      return NONE;
    }

    @Override
    public Uses createVariable(Statement.CreateVariable statement) {
      return NONE;
    }

    @Override
    public Uses createFunction(Statement.CreateFunction statement) {
      return NONE;
    }

    @Override
    public Uses createRoutine(Statement.CreateRoutine statement) {
      return NONE;
    }

    @Override
    public Uses importFile(Statement.Import statement) {
      return NONE;
    }

    @Override
    public Uses insert(Statement.Insert statement) {
      return feeding(statement.query(), List.of(statement.destination().name()));
    }

    @Override
    public Uses insertWhen(Statement.InsertWhen statement) {
      statement.arms().forEach(arm -> Syntax.addSources(arm.condition(), reads));
      return feeding(
          statement.query(),
          statement.arms().stream().map(arm -> arm.destination().name()).toList());
    }

    @Override
    public Uses insertValues(Statement.InsertValues statement) {
      statement.rows().forEach(row -> row.forEach(value -> Syntax.addSources(value, reads)));
      return new Uses(reads, List.of(statement.destination().name()));
    }

    @Override
    public Uses delete(Statement.Delete statement) {
      reads.add(statement.window().name());
      Syntax.addSources(statement.where(), reads);
      return triggered(statement.trigger(), List.of());
    }

    @Override
    public Uses update(Statement.Update statement) {
      reads.add(statement.window().name());
      Syntax.addSources(statement.where(), reads);
      Syntax.values(statement.otherwise()).forEach(value -> Syntax.addSources(value, reads));
      return triggered(statement.trigger(), statement.assignments());
    }

    @Override
    public Uses setVariables(Statement.SetVariables statement) {
      return triggered(statement.trigger(), statement.assignments());
    }

    @Override
    public Uses attach(Statement.Attach statement) {
      return new Uses(List.of(statement.stream()), List.of());
    }

    @Override
    public Uses execute(Statement.Execute statement) {
      return feeding(statement.query(), List.of());
    }

    private Uses feeding(Query query, List<Name> destinations) {
      Syntax.addSources(query, reads);
      return new Uses(reads, destinations);
    }

    private Uses triggered(Statement.Trigger trigger, List<Statement.Assignment> assignments) {
      reads.add(trigger.stream().name());
      Syntax.addSources(trigger.when(), reads);
      assignments.forEach(assignment -> Syntax.addSources(assignment.value(), reads));
      return new Uses(reads, List.of());
    }
  }
}
