package dev.millrace.planner.statement;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Source;
import dev.millrace.model.window.Window;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Statement;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.adapter.Attachments;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Rejected;
import dev.millrace.planner.declare.Catalog;
import dev.millrace.planner.declare.Relation;
import dev.millrace.planner.declare.Settings;
import dev.millrace.planner.query.OperatorCells;
import dev.millrace.planner.query.Outputs;
import dev.millrace.planner.query.Queries;
import dev.millrace.planner.query.RowBinder;
import dev.millrace.planner.query.Scope;
import dev.millrace.planner.query.SelectItem;
import dev.millrace.planner.query.Table;
import dev.millrace.planner.wire.Part;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Lowers one statement to its parts, in their order. Most declarations have none. */
final class Lowering implements Statement.Visitor<List<Part>> {
  private final Queries queries;
  private final Catalog catalog;
  private final Globals globals;
  private final Attachments attachments;
  private final String editChannel;
  private final List<Part> parts = new ArrayList<>();

  /** The channel is the one that is reserved for the statement, if it edits a window. */
  Lowering(Queries queries, Attachments attachments, String editChannel) {
    this.attachments = attachments;
    this.queries = queries;
    this.catalog = queries.catalog();
    this.globals = catalog.globals();
    this.editChannel = editChannel;
  }

  @Override
  public List<Part> createSchema(Statement.CreateSchema statement) {
    return parts;
  }

  @Override
  public List<Part> createParameter(Statement.CreateParameter statement) {
    return parts;
  }

  @Override
  public List<Part> createVariable(Statement.CreateVariable statement) {
    return parts;
  }

  @Override
  public List<Part> createFunction(Statement.CreateFunction statement) {
    return parts;
  }

  @Override
  public List<Part> createRoutine(Statement.CreateRoutine statement) {
    return List.of();
  }

  @Override
  public List<Part> importFile(Statement.Import statement) {
    return parts;
  }

  @Override
  public List<Part> createStream(Statement.CreateStream statement) {
    if (statement.query() != null) {
      queries.insert(
          statement.query(), new Statement.Destination(statement.name(), List.of()), parts);
    }
    return parts;
  }

  @Override
  public List<Part> createWindow(Statement.CreateWindow statement) {
    Name name = statement.name();
    Relation relation = catalog.relation(name);
    if (relation.kind() != Relation.Kind.WINDOW) {
      // A stream has taken the name, which has been reported.
      throw new Rejected();
    }
    List<Integer> indexColumns = new Settings(relation, globals).indexColumns();
    Window window = queries.windows().of(relation, name.span());
    Source source = new Source(relation.channel(), name.text(), window);
    if (statement.isPublic()) {
      parts.add(
          Part.madeUp(
              new Operator.Publish(Part.UNNAMED, name.text(), source, indexColumns),
              name + "-public",
              name.span()));
    } else if (!relation.isMirror()) {
      parts.add(
          Part.madeUp(
              new Operator.Publish(Part.UNNAMED, "", source, List.of()),
              name + "-rows",
              name.span()));
    }
    Name into = statement.removedInto();
    if (into != null) {
      List<SelectItem> columns =
          SelectItem.allOf(new Table(name, name.text(), relation.schema(), true), into.span());
      List<Expression> items =
          queries.feed(new Statement.Destination(into, List.of()), List.of(columns)).get(0);
      String channel = catalog.relation(into).channel();
      parts.add(
          new Part(
              new Operator.Removed(Part.UNNAMED, source, items, channel, false),
              channel + "-removed",
              into.span(),
              true,
              window.per()));
    }
    return parts;
  }

  @Override
  public List<Part> insert(Statement.Insert statement) {
    queries.insert(statement.query(), statement.destination(), parts);
    return parts;
  }

  @Override
  public List<Part> insertWhen(Statement.InsertWhen statement) {
    Name first = statement.arms().get(0).destination().name();
    String label = catalog.writable(first).channel();
    Queries.Derived rows = queries.derive(statement.query(), label, "-select", null, parts);
    Table table = new Table(new Name("", first.span()), "", rows.schema(), false);
    List<Part> subqueries = new ArrayList<>();
    OperatorCells cells = queries.cells(label, subqueries);
    Scope scope = new Scope(globals, Scope.Kind.CONTINUOUS, List.of(table), cells, null);
    List<Operator.Branch.Arm> arms =
        globals.problems().each(statement.arms(), arm -> arm(arm, rows, scope));
    // The conditions' subqueries count as written before the whole statement.
    parts.addAll(0, subqueries);
    parts.add(
        Part.madeUp(
            new Operator.Branch(
                Part.UNNAMED, new Source(rows.channel(), "selected", null), cells.all(), arms),
            label + "-when",
            first.span()));
    return parts;
  }

  private Operator.Branch.Arm arm(Statement.InsertWhen.Arm arm, Queries.Derived rows, Scope scope) {
    Term condition = arm.condition();
    Name destination = arm.destination().name();
    globals.growth().imply(rows.columns().size(), destination.span());
    List<Expression> items = queries.feed(arm.destination(), List.of(rows.columns())).get(0);
    Expression test =
        condition == null
            ? Expression.Constant.TRUE
            : new RowBinder(scope, "INSERT WHEN", 1).condition(condition);
    if (condition != null && !scope.lookups().isEmpty()) {
      throw globals
          .problems()
          .reject(
              "not-of-row",
              condition.span(),
              "a condition of INSERT WHEN reads the select list, not earlier rows",
              "put PREV in the select list, and use its alias here");
    }
    return new Operator.Branch.Arm(test, items, catalog.relation(destination).channel());
  }

  @Override
  public List<Part> insertValues(Statement.InsertValues statement) {
    Name destination = statement.destination().name();
    String channel = catalog.writable(destination).channel();
    OperatorCells cells = queries.cells(channel, parts);
    RowBinder binder =
        new RowBinder(
            new Scope(globals, Scope.Kind.CONTINUOUS, List.of(), cells, null), "VALUES", 0);
    List<List<SelectItem>> lists =
        globals
            .problems()
            .each(
                statement.rows(),
                row -> {
                  List<Expression> values = binder.bindAll(row);
                  return IntStream.range(0, row.size())
                      .mapToObj(i -> SelectItem.unnamed(i, values.get(i), row.get(i).span()))
                      .toList();
                });
    List<List<Expression>> rows = queries.feed(statement.destination(), lists);
    Operator values =
        new Operator.Values(
            Part.UNNAMED,
            rows,
            Outputs.ofValues(statement.output(), globals),
            cells.all(),
            channel);
    parts.add(new Part(values, channel + "-values", destination.span(), true, List.of()));
    return parts;
  }

  @Override
  public List<Part> delete(Statement.Delete statement) {
    new WindowEdit(queries, statement.trigger(), statement.window(), "-delete", parts)
        .delete(statement, editChannel);
    return parts;
  }

  @Override
  public List<Part> update(Statement.Update statement) {
    new WindowEdit(queries, statement.trigger(), statement.window(), "-update", parts)
        .update(statement, editChannel);
    return parts;
  }

  @Override
  public List<Part> setVariables(Statement.SetVariables statement) {
    VariableAssignments.lower(statement, queries, parts);
    return parts;
  }

  @Override
  public List<Part> attach(Statement.Attach statement) {
    return attachments.attach(statement);
  }

  @Override
  public List<Part> execute(Statement.Execute statement) {
    return attachments.execute(statement);
  }
}
