package dev.millrace.model.query;

import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import java.util.List;

/** A source of a join that holds no rows: it is asked for them, once for each row of the stream. */
public sealed interface Asked permits DatabaseQuery, TableCall {
  /** In the scope of the query that has the source. */
  List<Expression> parameters();

  /** The columns of the answer. */
  Schema schema();
}
