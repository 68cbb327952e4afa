package dev.millrace.connectors.jdbc;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The connections on which one service is asked, and whether it is in reach. */
final class ServicePool implements AutoCloseable {
  private static final Duration BORROW_PATIENCE = Duration.ofSeconds(1);
  private static final long PROBE_MILLIS = 500;

  private final Service service;
  private final HikariDataSource pool;
  private @Nullable ScheduledExecutorService probes;
  private volatile @Nullable String outage;

  ServicePool(Service service) {
    this.service = service;
    HikariConfig config = new HikariConfig();
    config.setPoolName("millrace-database-" + service.name());
    config.setDataSource(new Connections());
    config.setMaximumPoolSize(service.poolSize());
    config.setMinimumIdle(0);
    config.setConnectionTimeout(BORROW_PATIENCE.toMillis());
    config.setValidationTimeout(BORROW_PATIENCE.toMillis() / 2);
    config.setInitializationFailTimeout(-1);
    pool = new HikariDataSource(config);
  }

  Connection borrow() throws SQLException {
    return pool.getConnection();
  }

  /** Why the service is out of reach, if it is being watched and is. */
  @Nullable String outage() {
    return outage;
  }

  /** Starts to probe the service. Until it has answered, it counts as out of reach. */
  synchronized void watch() {
    if (probes == null) {
      outage = service + ": connecting";
      probes =
          Executors.newSingleThreadScheduledExecutor(
              work -> {
                Thread thread = new Thread(work, "millrace-probe-" + service.name());
                thread.setDaemon(true);
                return thread;
              });
      var unused =
          probes.scheduleWithFixedDelay(this::probe, 0, PROBE_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  synchronized void failed(SQLException failure) {
    pool.getHikariPoolMXBean().softEvictConnections();
    if (probes != null) {
      outage = service.explain(failure);
    }
  }

  @Override
  public synchronized void close() {
    if (probes != null) {
      probes.shutdownNow();
    }
    pool.close();
  }

  private void probe() {
    try (Connection connection = borrow()) {
      if (connection.isValid((int) Service.LONGEST_TIMEOUT.toSeconds())) {
        outage = null;
      } else {
        pool.evictConnection(connection);
        outage = service + ": it does not answer";
      }
    } catch (SQLException e) {
      outage = service.explain(e);
    }
  }

  /** What the pool needs of a data source is {@link #getConnection()}. */
  private final class Connections implements DataSource {
    @Override
    public Connection getConnection() throws SQLException {
      return service.connect();
    }

    @Override
    public Connection getConnection(String user, String password) throws SQLException {
      return service.connect();
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
      return null;
    }

    @Override
    public void setLogWriter(PrintWriter out) {}

    @Override
    public void setLoginTimeout(int seconds) {}

    @Override
    public int getLoginTimeout() {
      return 0;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
      throw new SQLFeatureNotSupportedException();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
      throw new SQLFeatureNotSupportedException();
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
      return false;
    }
  }
}
