package dev.millrace.connectors.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.sql.Statement;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One writer's row in the table {@code millrace_positions}. Opening raises the row's epoch, and
 * every batch updates the row on condition of that epoch, in its own transaction. So the row's lock
 * puts two writers in an order, and the earlier one can commit nothing after the later has read.
 */
final class PositionTable {
  private static final int VERSION = 1;

  private final Connection connection;
  private final String writer;
  private long epoch;

  PositionTable(Connection connection, String writer) {
    this.connection = connection;
    this.writer = writer;
  }

  /** Fences every earlier writer, commits, and gives the position that the last one stored. */
  @Nullable String takeOver() throws SQLException {
    createIfMissing();
    if (update("UPDATE millrace_positions SET epoch = epoch + 1 WHERE writer = ?") == 0) {
      update(
          "INSERT INTO millrace_positions (writer, format_version, epoch) VALUES (?, %d, 1)"
              .formatted(VERSION));
    }
    String position;
    try (PreparedStatement select =
        connection.prepareStatement(
            "SELECT format_version, epoch, offsets FROM millrace_positions WHERE writer = ?")) {
      select.setString(1, writer);
      try (ResultSet row = select.executeQuery()) {
        if (!row.next() || row.getInt(1) != VERSION) {
          throw new SQLException(
              "a later release has written millrace_positions: upgrade this node");
        }
        epoch = row.getLong(2);
        position = row.getString(3);
      }
    }
    connection.commit();
    return position;
  }

  /** Begins a transaction that ends at the position. Throws if a later writer has taken over. */
  void advance(String position) throws SQLException {
    try (PreparedStatement update =
        connection.prepareStatement(
            "UPDATE millrace_positions SET offsets = ? WHERE writer = ? AND epoch = ?")) {
      update.setString(1, position);
      update.setString(2, writer);
      update.setLong(3, epoch);
      if (update.executeUpdate() != 1) {
        throw new SQLTransientException("another writer has taken over, so this one is fenced");
      }
    }
  }

  /** Removes the row of a writer that will never be opened again. */
  void forget() throws SQLException {
    update("DELETE FROM millrace_positions WHERE writer = ?");
    connection.commit();
  }

  private int update(String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, writer);
      return statement.executeUpdate();
    }
  }

  /** Looks first, since a user who may not create tables can be given this one. */
  private void createIfMissing() throws SQLException {
    if (exists()) {
      return;
    }
    String product = connection.getMetaData().getDatabaseProductName().toLowerCase(Locale.ROOT);
    boolean hasText = Stream.of("postgres", "mysql", "mariadb").anyMatch(product::contains);
    try (Statement create = connection.createStatement()) {
      create.execute(
          "CREATE TABLE millrace_positions (writer VARCHAR(255) NOT NULL PRIMARY KEY, format_version INTEGER NOT NULL, epoch NUMERIC(18) NOT NULL, offsets %s)"
              .formatted(hasText ? "TEXT" : "VARCHAR(4000)"));
      connection.commit();
    } catch (SQLException e) {
      connection.rollback();
      // Another writer may have been quicker.
      if (!exists()) {
        throw new SQLException(
            "cannot create or read the table millrace_positions: " + e.getMessage(),
            e.getSQLState());
      }
    }
  }

  private boolean exists() throws SQLException {
    try (Statement select = connection.createStatement()) {
      select.execute("SELECT writer FROM millrace_positions WHERE 1 = 0");
      return true;
    } catch (SQLException e) {
      if (SqlErrors.passes(e)) {
        throw e;
      }
      connection.rollback();
      return false;
    }
  }
}
