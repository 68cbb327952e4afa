package dev.millrace.model.query;

import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code (DATABASE ...)} source.
 *
 * @param sql with a JDBC mark for each parameter
 * @param parameters in the scope of the query that has the source
 * @param schema the columns of the answer, by position
 */
public record DatabaseQuery(
    String service, String sql, List<Expression> parameters, Schema schema, @Nullable Cache cache)
    implements Asked {
  public DatabaseQuery {
    parameters = List.copyOf(parameters);
  }

  /**
   * The bounds of CACHE.
   *
   * @param maximumAge in microseconds; Long.MAX_VALUE for no bound
   * @param maximumSize how many answers it holds
   */
  public record Cache(long maximumAge, int maximumSize) {
    public static final int DEFAULT_SIZE = 100_000;
  }
}
