package dev.millrace.parser.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement of a project. */
public sealed interface Statement {
  /** Where an INSERT goes, with its column list if it has one. */
  record Destination(Name name, List<Name> columns) {}

  /** A stream or window, and the name that the statement knows it by. */
  record Aliased(Name name, Name alias) {}

  /** {@code ON stream WHEN condition}. */
  record Trigger(Aliased stream, @Nullable Term when) {}

  /** An entry of SET. */
  record Assignment(@Nullable Name qualifier, Name name, Term value) {}

  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of statement. */
  interface Visitor<R> {
    R createSchema(CreateSchema statement);

    R createStream(CreateStream statement);

    R createWindow(CreateWindow statement);

    R createParameter(CreateParameter statement);

    R createVariable(CreateVariable statement);

    R createFunction(CreateFunction statement);

    R createRoutine(CreateRoutine statement);

    R importFile(Import statement);

    R insert(Insert statement);

    R insertWhen(InsertWhen statement);

    R insertValues(InsertValues statement);

    R delete(Delete statement);

    R update(Update statement);

    R setVariables(SetVariables statement);

    R attach(Attach statement);

    R execute(Execute statement);
  }

  /** CREATE SCHEMA. */
  record CreateSchema(Name name, List<Name> parents, List<ColumnDefinition> columns)
      implements Statement {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.createSchema(this);
    }
  }

  /** CREATE STREAM. ESL's ORDER BY and SOURCE are {@code timeColumn} and {@code topic}. */
  record CreateStream(
      Kind kind,
      Name name,
      @Nullable SchemaClause schema,
      @Nullable Name timeColumn,
      Term.@Nullable Literal topic,
      List<Property> properties,
      @Nullable Query query)
      implements Statement {
    /** The word before STREAM. */
    public enum Kind {
      INPUT,
      OUTPUT,
      LOCAL,
      UNSTATED
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.createStream(this);
    }
  }

  /** CREATE WINDOW. */
  record CreateWindow(
      Name name,
      boolean isPublic,
      boolean isMaster,
      @Nullable SchemaClause schema,
      List<Keep> keeps,
      @Nullable Name mirrored,
      @Nullable Name mirroredProject,
      @Nullable Name removedInto,
      List<Property> properties)
      implements Statement {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.createWindow(this);
    }
  }

  /** CREATE PARAMETER. */
  record CreateParameter(Name type, Name name, @Nullable Term value) implements Statement {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.createParameter(this);
    }
  }

  /** CREATE VARIABLE. */
  record CreateVariable(Name type, Name name, @Nullable Term value) implements Statement {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.createVariable(this);
    }
  }

  /** CREATE FUNCTION. */
  record CreateFunction(Name name, List<ColumnDefinition> parameters, Name returns, List<Step> body)
      implements Statement {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.createFunction(this);
    }
  }

  /** AGGREGATE, WINDOW AGGREGATE or a table FUNCTION. */
  record CreateRoutine(Routine routine) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.createRoutine(this);
    }
  }

  /** IMPORT. */
  record Import(Name file) implements Statement {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.importFile(this);
    }
  }

  /** INSERT INTO with a query, or a query by itself, whose destination is {@code Result}. */
  record Insert(Destination destination, Query query) implements Statement {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.insert(this);
    }
  }

  /** INSERT WHEN. */
  record InsertWhen(List<Arm> arms, Query query) implements Statement {
    /** A branch. ELSE has no condition. */
    public record Arm(@Nullable Term condition, Destination destination) {}

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.insertWhen(this);
    }
  }

  /** INSERT INTO with VALUES. */
  record InsertValues(Destination destination, List<List<Term>> rows, @Nullable Output output)
      implements Statement {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.insertValues(this);
    }
  }

  /** ON ... DELETE. */
  record Delete(Trigger trigger, Aliased window, @Nullable Term where) implements Statement {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.delete(this);
    }
  }

  /** ON ... UPDATE. Without OTHERWISE INSERT, {@code otherwise} is empty. */
  record Update(
      Trigger trigger,
      Aliased window,
      List<Assignment> assignments,
      @Nullable Term where,
      List<Item> otherwise)
      implements Statement {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.update(this);
    }
  }

  /** ON ... SET. */
  record SetVariables(Trigger trigger, List<Assignment> assignments) implements Statement {

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.setVariables(this);
    }
  }

  /** ATTACH ADAPTER. */
  record Attach(boolean input, Name name, Name type, Name stream, List<Property> properties)
      implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.attach(this);
    }
  }

  /**
   * EXECUTE STATEMENT DATABASE.
   *
   * @param queryText the tokens of the query, without what stands between them
   */
  record Execute(Sql sql, boolean continues, Query query, String queryText) implements Statement {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.execute(this);
    }
  }
}
