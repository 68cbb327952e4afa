package dev.millrace.connectors.jdbc;

import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.adapter.AdapterSetup;
import dev.millrace.model.adapter.Batch;
import dev.millrace.model.adapter.RefusedByTargetException;
import dev.millrace.model.adapter.RowWriter;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.plan.Adapter;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** EXECUTE STATEMENT DATABASE: a batch of rows and its position commit together. */
public final class StatementWriter implements RowWriter {
  private static final int SILENCE_MILLIS = 120_000;

  private final Service service;
  private final Adapter.Statement plan;
  private final boolean deployed;
  private final List<Type> types;
  private final Marks marks;
  private final JdbcValues values;
  private final Connection connection;
  private final PositionTable positions;
  private final boolean batches;

  /** Whether all that it was given is known to be committed or rolled back. */
  private boolean settled;

  /** Has a connection of its own, so that a long batch never keeps a subquery waiting. */
  public StatementWriter(Service service, Adapter.Statement plan, AdapterSetup setup)
      throws IOException {
    this.service = service;
    this.plan = plan;
    deployed = setup.deployed();
    types = Expressions.types(plan.parameters());
    // Drivers cannot batch several statements. They still share the transaction.
    batches = !plan.sql().replaceFirst(";\\s*$", "").contains(";");
    marks = new Marks(plan.parameters());
    values = new JdbcValues(service.isPostgres());
    try {
      connection = service.connect();
    } catch (SQLException e) {
      throw failure(e);
    }
    positions = new PositionTable(connection, setup.id());
  }

  @Override
  public @Nullable String resume(@Nullable String noted) throws IOException {
    try {
      Subquery.limitSilence(connection, SILENCE_MILLIS);
      if (service.isPostgres()) {
        // A node that freezes in mid-batch would otherwise hold its locks against its successor.
        try (Statement statement = connection.createStatement()) {
          statement.execute("SET idle_in_transaction_session_timeout = '20s'");
        }
      }
      connection.setAutoCommit(false);
      String position = positions.takeOver();
      settled = true;
      return position;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public void write(Batch batch) throws IOException {
    settled = false;
    try {
      write(batch, 0, batch.rows().size());
      settled = true;
    } catch (SQLException e) {
      settled = !SqlErrors.passes(e);
      throw failure(e);
    }
  }

  @Override
  public void close() throws IOException {
    try (connection) {
      if (settled && !deployed) {
        positions.forget();
      } else if (!connection.isClosed() && !connection.getAutoCommit()) {
        // Some drivers commit as they close.
        connection.rollback();
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /**
   * Halves a run of rows that fails, down to the row at fault. Unlike savepoints, that also finds
   * the row behind a deferred constraint, and needs nothing of the database but transactions.
   */
  private void write(Batch batch, int from, int to) throws SQLException {
    try {
      positions.advance(batch.positionAfter(to));
      execute(batch.rows().subList(from, to));
      connection.commit();
    } catch (SQLException e) {
      if (SqlErrors.passes(e)) {
        throw e;
      }
      connection.rollback();
      if (to - from > 1) {
        int middle = (from + to) >>> 1;
        write(batch, from, middle);
        write(batch, middle, to);
      } else if (plan.continues()) {
        // First, so that a row is not blamed for a fault of the table of positions.
        positions.advance(batch.positionAfter(to));
        batch.reject(from, service.explain(e));
        connection.commit();
      } else {
        throw e;
      }
    }
  }

  private void execute(List<Row> rows) throws SQLException {
    boolean batched = batches && rows.size() > 1;
    try (PreparedStatement statement = connection.prepareStatement(plan.sql())) {
      for (Row row : rows) {
        values.bind(statement, marks.of(row), types);
        if (batched) {
          statement.addBatch();
        } else {
          statement.execute();
        }
      }
      if (batched) {
        statement.executeBatch();
      }
    }
  }

  private IOException failure(SQLException e) {
    return SqlErrors.passes(e)
        ? new IOException(service.explain(e))
        : new RefusedByTargetException(service.explain(e));
  }
}
