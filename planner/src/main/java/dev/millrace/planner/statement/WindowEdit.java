package dev.millrace.planner.statement;

import dev.millrace.model.Column;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.window.Edit;
import dev.millrace.parser.ast.Item;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Statement;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.declare.Relation;
import dev.millrace.planner.query.ColumnMapping;
import dev.millrace.planner.query.Queries;
import dev.millrace.planner.query.RowBinder;
import dev.millrace.planner.query.Scope;
import dev.millrace.planner.query.SelectItem;
import dev.millrace.planner.query.SelectList;
import dev.millrace.planner.query.Table;
import dev.millrace.planner.wire.Part;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lowers an ON ... DELETE or ON ... UPDATE to a gate, and the edit that its rows make. */
final class WindowEdit {
  private static final int TRIGGER = 0;
  private static final int WINDOW = 1;

  private final Queries queries;
  private final Globals globals;
  private final Problems problems;
  private final Relation window;
  private final Table table;
  private final Gate gate;
  private final Scope scope;
  private @Nullable Expression when;
  private @Nullable Expression where;
  private @Nullable List<Expression> update;
  private @Nullable List<Expression> otherwise;

  /** The role, such as "-delete", follows the window's name in the gate's id. */
  WindowEdit(
      Queries queries,
      Statement.Trigger trigger,
      Statement.Aliased edited,
      String role,
      List<Part> parts) {
    this.queries = queries;
    this.globals = queries.catalog().globals();
    this.problems = globals.problems();
    this.window = queries.catalog().writable(edited.name());
    if (window.kind() != Relation.Kind.WINDOW) {
      throw problems.reject(
          "not-window",
          edited.name().span(),
          edited.name() + " is a stream, and only the rows of a named window can be changed",
          "declare it with CREATE WINDOW and a KEEP");
    }
    this.table = new Table(edited.alias(), edited.name().text(), window.schema(), true);
    this.gate = new Gate(queries, trigger, window.channel() + role, parts);
    this.scope = gate.scope(gate.cells(), List.of(table));
  }

  void delete(Statement.Delete statement, String channel) {
    bindConditions(statement.where());
    finish(channel);
  }

  void update(Statement.Update statement, String channel) {
    problems.all(
        () -> bindConditions(statement.where()),
        () -> bindAssignments(statement.assignments()),
        () -> bindOtherwise(statement.otherwise()));
    finish(channel);
  }

  private void bindConditions(@Nullable Term condition) {
    problems.all(
        () -> when = gate.when(scope),
        () ->
            where =
                condition == null
                    ? null
                    : forEdit(
                        new RowBinder(scope, "WHERE of an ON statement", 2).condition(condition),
                        condition.span()));
  }

  private void bindAssignments(List<Statement.Assignment> assignments) {
    List<Expression> columns = new ArrayList<>(table.fields(0));
    Set<Integer> assigned = new HashSet<>();
    RowBinder binder = new RowBinder(scope, "SET", 2);
    problems.forEach(
        assignments,
        assignment -> {
          Name qualifier = assignment.qualifier();
          if (qualifier != null && !qualifier.is(table.alias().text())) {
            throw problems.reject(
                "unknown-source",
                qualifier.span(),
                "SET changes the columns of " + table.alias(),
                "write the column's name alone");
          }
          int index = window.column(assignment.name(), problems);
          if (!assigned.add(index)) {
            throw problems.reject(
                "duplicate-name",
                assignment.name().span(),
                assignment.name() + " is set twice",
                "remove one of them; SET reads the old values");
          }
          Column column = table.schema().column(index);
          columns.set(
              index,
              forEdit(
                  binder.assigned(assignment.value(), column.type(), "column " + column.name()),
                  assignment.value().span()));
        });
    update = columns;
  }

  private void bindOtherwise(List<Item> items) {
    if (!items.isEmpty()) {
      Span span = items.get(0).span();
      List<SelectItem> list =
          SelectList.of(items, scope, new RowBinder(scope, "OTHERWISE INSERT", 1), 1);
      otherwise =
          problems.each(
              new ColumnMapping(globals, window.channel(), List.of(), span)
                  .map(list, table.schema()),
              value -> forEdit(value, span));
    }
  }

  /**
   * An expression as an {@link Edit} has it. Each reader's copy of the window must make the same
   * change, so whatever does not follow from the two rows is computed once, by the gate.
   */
  private Expression forEdit(Expression value, Span span) {
    if (value instanceof Expression.RowTime time) {
      return new Expression.RowTime(time.source() == WINDOW ? 0 : 1);
    }
    if (value instanceof Expression.Call call && call.function() == Builtin.NOW) {
      return new Expression.RowTime(1);
    }
    if (value instanceof Expression.Field field) {
      return field.source() == TRIGGER ? gate.carry(field, 1) : Expressions.onSource(field, 0);
    }
    if (value instanceof Expression.Slot || globals.varies(value)) {
      if (Expressions.sources(value).get(WINDOW)
          || scope.lookups().stream().anyMatch(lookup -> lookup.source() == WINDOW)) {
        throw problems.reject(
            "not-of-row",
            span,
            "the window's row cannot be passed to PREV, FIRST, LAST or a function that uses RANDOM or NOW",
            "read its columns directly");
      }
      return gate.carry(value, 1);
    }
    return value.children().isEmpty()
        ? value
        : value.withChildren(value.children().stream().map(child -> forEdit(child, span)).toList());
  }

  private void finish(String channel) {
    queries.circuit().define(new Edit(channel, where, update, otherwise), gate.schema());
    gate.publish(when, scope.lookups(), channel);
  }
}
