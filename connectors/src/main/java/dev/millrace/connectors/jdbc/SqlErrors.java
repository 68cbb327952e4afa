package dev.millrace.connectors.jdbc;

import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.stream.Stream;

/** Tells a database that cannot answer now from one that refuses a statement. */
final class SqlErrors {
  private SqlErrors() {}

  /** Whether the same call may succeed later with nothing changed. */
  static boolean passes(SQLException failure) {
    if (failure instanceof SQLTransientException
        || failure instanceof SQLRecoverableException
        || failure instanceof SQLNonTransientConnectionException) {
      return true;
    }
    // In turn: connection, rollback, resources, shutdown or timeout, system, a lock not granted,
    // a standby that takes no writes, and a session ended for idling.
    return Stream.of("08", "40", "53", "57", "58", "55P03", "25006", "25P03")
        .anyMatch(state(failure)::startsWith);
  }

  /** Whether a value is at fault: out of range, malformed, or a divisor of zero. */
  static boolean isOfData(SQLException failure) {
    return state(failure).startsWith("22");
  }

  /** The database's own exception, under those of the pool or of a batch. */
  static SQLException innermost(SQLException failure) {
    SQLException inner = failure;
    while (inner.getCause() instanceof SQLException cause) {
      inner = cause;
    }
    return inner;
  }

  private static String state(SQLException failure) {
    return Objects.requireNonNullElse(failure.getSQLState(), "");
  }
}
