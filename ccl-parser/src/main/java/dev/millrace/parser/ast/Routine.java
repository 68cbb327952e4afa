package dev.millrace.parser.ast;

import dev.millrace.model.esl.SqlRoutine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An AGGREGATE, WINDOW AGGREGATE or table function.
 *
 * @param type the result, unless that is declared as {@code columns}
 * @param blocks a table function has one, with no label
 */
public record Routine(
    SqlRoutine.Kind kind,
    Name name,
    List<ColumnDefinition> parameters,
    @Nullable Name type,
    List<ColumnDefinition> columns,
    List<TableDefinition> tables,
    List<Block> blocks) {
  /** {@code TABLE name (columns) indexes AS rows}. */
  public record TableDefinition(
      Name name, List<ColumnDefinition> columns, List<Index> indexes, @Nullable Query rows) {}

  /** BTREE if it is ordered, else HASH. */
  public record Index(List<Name> columns, boolean ordered) {}

  /** Statements, under the labels that share them. */
  public record Block(List<Name> labels, List<Action> actions) {}

  /** A statement of a body. */
  public sealed interface Action {
    <R> R accept(Visitor<R> visitor);
  }

  /** One method for each kind of statement. */
  public interface Visitor<R> {
    R insert(Insert insert);

    R update(Update update);

    R delete(Delete delete);

    R run(Run run);
  }

  /** INSERT. Each row of VALUES is a SELECT without FROM. */
  public record Insert(Statement.Destination destination, Query rows) implements Action {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.insert(this);
    }
  }

  /** UPDATE. */
  public record Update(
      Statement.Aliased table, List<Statement.Assignment> assignments, @Nullable Term where)
      implements Action {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.update(this);
    }
  }

  /** DELETE. */
  public record Delete(Statement.Aliased table, @Nullable Term where) implements Action {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.delete(this);
    }
  }

  /** A SELECT by itself. */
  public record Run(Query query) implements Action {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.run(this);
    }
  }
}
