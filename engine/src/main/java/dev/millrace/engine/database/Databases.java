package dev.millrace.engine.database;

import dev.millrace.model.Row;
import dev.millrace.model.query.DatabaseQuery;
import java.util.List;
import java.util.function.Consumer;

/** The database services that a project can ask. All threads share it. */
public interface Databases {
  /** For a host that has no services. */
  Databases NONE =
      (query, parameters, failures) -> {
        throw new DatabaseException(
            "the database service '%s' cannot be asked here; to test a query, put the table's rows in a REFERENCE stream"
                .formatted(query.service()));
      };

  /**
   * The whole answer, or a {@link DatabaseException}.
   *
   * @param failures told of each value that could not be computed or converted, and so is NULL
   */
  List<Row> ask(DatabaseQuery query, Row parameters, Consumer<String> failures);

  /** Says that a source on the service has been built. */
  default void willAsk(String service) {}

  /** Whether the service is known to be out of reach, so that asking it now would fail. */
  default boolean isDown(String service) {
    return false;
  }
}
