package dev.millrace.connectors.jdbc;

import dev.millrace.engine.database.DatabaseException;
import dev.millrace.model.Column;
import dev.millrace.model.Row;
import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.query.DatabaseQuery;
import dev.millrace.model.text.MalformedTextException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;

/** One attempt at the answer of a database source. */
final class Subquery {
  private static final int MOST_ROWS = 1_000_000;

  /** A database that has stopped answering does not cancel the statement either. */
  private static final int NETWORK_GRACE_MILLIS = 1_000;

  private final Service service;
  private final DatabaseQuery query;
  private final JdbcValues values;
  private final List<String> failures = new ArrayList<>();

  Subquery(Service service, DatabaseQuery query) {
    this.service = service;
    this.query = query;
    values = new JdbcValues(service.isPostgres());
  }

  List<Row> run(Connection connection, Row parameters) throws SQLException {
    int millis = (int) service.timeout().toMillis();
    limitSilence(connection, millis + NETWORK_GRACE_MILLIS);
    try (PreparedStatement statement = connection.prepareStatement(query.sql())) {
      statement.setQueryTimeout((millis + 999) / 1_000);
      statement.setMaxRows(MOST_ROWS + 1);
      values.bind(statement, parameters, Expressions.types(query.parameters()));
      try (ResultSet answer = statement.executeQuery()) {
        return rows(answer);
      }
    }
  }

  /** The values of the answer that did not fit their columns. */
  List<String> failures() {
    return failures;
  }

  static void limitSilence(Connection connection, int millis) throws SQLException {
    try {
      connection.setNetworkTimeout(Runnable::run, millis);
    } catch (SQLFeatureNotSupportedException embedded) {
      // A driver without a network has no silence to limit.
    }
  }

  private List<Row> rows(ResultSet answer) throws SQLException {
    Schema schema = query.schema();
    int columns = answer.getMetaData().getColumnCount();
    if (columns != schema.size()) {
      throw new DatabaseException(
          "%s: the SQL gives %d columns and its SCHEMA has %d; they go by position: %.200s"
              .formatted(service, columns, schema.size(), query.sql()));
    }
    List<Row> rows = new ArrayList<>();
    while (answer.next()) {
      if (rows.size() == MOST_ROWS) {
        throw new DatabaseException(
            "%s: the SQL gives more than %d rows for one row of its stream: %.200s"
                .formatted(service, MOST_ROWS, query.sql()));
      }
      Row row = new Row(columns);
      for (int index = 0; index < columns; index++) {
        Column column = schema.column(index);
        try {
          row.setBoxed(index, column.type(), values.read(answer, index + 1, column.type()));
        } catch (ArithmeticException | NumberFormatException | MalformedTextException e) {
          failures.add(
              "%s: '%.60s' does not fit the %s column %s"
                  .formatted(service, answer.getString(index + 1), column.type(), column.name()));
        }
      }
      rows.add(row);
    }
    return rows;
  }
}
