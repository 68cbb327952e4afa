package dev.millrace.parser;

import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.parser.ast.ColumnDefinition;
import dev.millrace.parser.ast.Item;
import dev.millrace.parser.ast.Query;
import dev.millrace.parser.ast.Routine;
import dev.millrace.parser.ast.Select;
import dev.millrace.parser.ast.Term;
import dev.millrace.parser.grammar.CclBaseVisitor;
import dev.millrace.parser.grammar.CclParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Makes the syntax tree of an aggregate or table function that is written in SQL. */
final class RoutineBuilder extends CclBaseVisitor<Routine.Action> {
  private final Lines lines;
  private final StatementBuilder statements;
  private final QueryBuilder queries;
  private final TermBuilder terms;

  RoutineBuilder(Lines lines, TextLimits limits, StatementBuilder statements) {
    this.lines = lines;
    this.statements = statements;
    this.queries = QueryBuilder.ofBody(lines, limits);
    this.terms = queries.terms();
  }

  Routine routine(CclParser.RoutineContext node) {
    List<Routine.Block> blocks = new ArrayList<>();
    for (CclParser.LabeledContext block : node.labeled()) {
      blocks.add(
          new Routine.Block(
              block.labels.stream().map(lines::name).toList(), actions(block.sqlBlock())));
    }
    if (node.sqlBlock() != null) {
      blocks.add(new Routine.Block(List.of(), actions(node.sqlBlock())));
    }
    SqlRoutine.Kind aggregate =
        node.WINDOW() == null ? SqlRoutine.Kind.AGGREGATE : SqlRoutine.Kind.WINDOW_AGGREGATE;
    CclParser.SignatureContext signature = node.signature();
    return new Routine(
        node.FUNCTION() == null ? aggregate : SqlRoutine.Kind.TABLE_FUNCTION,
        lines.name(signature.name()),
        columns(signature.parameters),
        signature.result == null ? null : lines.name(signature.result),
        columns(signature.results),
        node.localTable().stream().map(this::table).toList(),
        blocks);
  }

  private List<ColumnDefinition> columns(List<CclParser.LocalColumnContext> nodes) {
    return nodes.stream()
        .map(column -> new ColumnDefinition(lines.name(column.name()), lines.name(column.type())))
        .toList();
  }

  private Routine.TableDefinition table(CclParser.LocalTableContext node) {
    return new Routine.TableDefinition(
        lines.name(node.name()),
        columns(node.localColumn()),
        node.localIndex().stream()
            .map(index -> new Routine.Index(statements.names(index.names()), index.BTREE() != null))
            .toList(),
        node.sqlRows() == null ? null : rows(node.sqlRows()));
  }

  private List<Routine.Action> actions(CclParser.SqlBlockContext node) {
    return node.sqlStep().stream().map(this::visit).toList();
  }

  private Query rows(CclParser.SqlRowsContext node) {
    if (node.query() != null) {
      return queries.query(node.query());
    }
    Term where = terms.optional(node.expression());
    List<Select> selects = new ArrayList<>();
    for (CclParser.RowContext row : node.row()) {
      List<Item> items =
          terms.list(row.expressions()).stream()
              .map(value -> new Item(value, null, value.span()))
              .toList();
      selects.add(
          new Select(
              null, items, List.of(), null, where, List.of(), null, null, null, lines.span(row)));
    }
    return new Query(selects, Collections.nCopies(selects.size() - 1, true), null);
  }

  @Override
  public Routine.Action visitSqlInsert(CclParser.SqlInsertContext node) {
    return new Routine.Insert(statements.destination(node.target()), rows(node.sqlRows()));
  }

  @Override
  public Routine.Action visitSqlUpdate(CclParser.SqlUpdateContext node) {
    return new Routine.Update(
        statements.aliased(node.aliased()),
        StatementBuilder.assignments(node.assignments(), lines, terms),
        terms.optional(node.expression()));
  }

  @Override
  public Routine.Action visitSqlDelete(CclParser.SqlDeleteContext node) {
    return new Routine.Delete(
        statements.aliased(node.aliased()), terms.optional(node.expression()));
  }

  @Override
  public Routine.Action visitSqlQuery(CclParser.SqlQueryContext node) {
    return new Routine.Run(queries.query(node.query()));
  }
}
