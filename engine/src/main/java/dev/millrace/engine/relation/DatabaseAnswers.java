package dev.millrace.engine.relation;

import dev.millrace.engine.database.Databases;
import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.query.DatabaseQuery;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One database source as it runs, with its cache. */
public final class DatabaseAnswers implements Answers {
  private final DatabaseQuery query;
  private final Databases databases;
  private final Projection parameters;
  private final @Nullable AnswerCache cache;

  public DatabaseAnswers(DatabaseQuery query, ExpressionCompiler compiler) {
    this.query = query;
    databases = compiler.databases();
    databases.willAsk(query.service());
    parameters = compiler.projection(query.parameters());
    cache = query.cache() == null ? null : new AnswerCache(query.cache());
  }

  @Override
  public List<Row> ask(Scope scope) {
    Row values = parameters.apply(scope);
    long now = scope.trigger().now();
    List<Row> cached = cache == null ? null : cache.get(values, now);
    if (cached != null) {
      return cached;
    }
    List<String> failures = new ArrayList<>();
    List<Row> rows = databases.ask(query, values, failures::add);
    failures.forEach(scope.trigger()::expressionFailed);
    // An answer with a fault is not kept, so that each row which it spoils is reported.
    if (cache != null && failures.isEmpty()) {
      cache.put(values, rows, now);
    }
    return rows;
  }

  @Override
  public void clear(Row pattern) {
    if (cache != null) {
      cache.clear(pattern);
    }
  }
}
