package dev.millrace.engine.relation;

import dev.millrace.model.expression.Expression;
import java.util.List;

/** Where a join finds the rows of its sources. */
public interface Indexes {
  /** A new cursor on the index of a source. With no key, all its rows have the empty key. */
  RowCursor cursor(int source, List<Expression> key);
}
