package dev.millrace.engine.relation;

import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import java.util.List;

/** The running form of a source that is asked for its rows. */
public interface Answers {
  /** The rows for the parameters as this scope gives them. The caller changes none. */
  List<Row> ask(Scope scope);

  /** Forgets the answers that it has kept for parameters that fit the pattern. */
  default void clear(Row pattern) {}
}
