package dev.millrace.model.esl;

import dev.millrace.model.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement in the body of a routine. It reads all that it needs before it changes anything. */
public sealed interface Change {
  <R> R accept(Visitor<R> visitor);

  /** One method for each kind of statement. */
  interface Visitor<R> {
    R insert(Insert insert);

    R give(Return give);

    R update(Update update);

    R delete(Delete delete);

    R run(Run run);

    R readOldest();
  }

  /** INSERT into a local table, of rows that have its types. */
  record Insert(int table, LocalQuery rows) implements Change {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.insert(this);
    }
  }

  /** INSERT INTO RETURN. */
  record Return(LocalQuery rows) implements Change {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.give(this);
    }
  }

  /** UPDATE, with every column of the new row. The old one is source 0. */
  record Update(int table, @Nullable Expression where, List<Expression> row) implements Change {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.update(this);
    }
  }

  /** DELETE. */
  record Delete(int table, @Nullable Expression where) implements Change {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.delete(this);
    }
  }

  /** A SELECT by itself, which only sets SQLCODE. */
  record Run(LocalQuery query) implements Change {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.run(this);
    }
  }

  /** Puts the oldest row of {@code inwindow} in its slots, for the statement that follows. */
  record ReadOldest() implements Change {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.readOldest();
    }
  }
}
