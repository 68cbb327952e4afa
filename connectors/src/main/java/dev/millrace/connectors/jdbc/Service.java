package dev.millrace.connectors.jdbc;

import dev.millrace.model.plugin.PlugIns;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/**
 * A database that the configuration names.
 *
 * @param timeout how long one subquery may take
 */
public record Service(
    String name,
    String url,
    @Nullable String user,
    @Nullable String password,
    int poolSize,
    Duration timeout) {
  public static final int DEFAULT_POOL_SIZE = 10;
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(3);

  /** A subquery runs inside a Kafka transaction, which the broker aborts after 10 s. */
  public static final Duration LONGEST_TIMEOUT = Duration.ofSeconds(5);

  private static final String CONNECT_SECONDS = "10";

  public static Service of(String name, String url) {
    return new Service(name, url, null, null, DEFAULT_POOL_SIZE, DEFAULT_TIMEOUT);
  }

  boolean isPostgres() {
    return url.startsWith("jdbc:postgresql:");
  }

  /** A new connection, which the caller closes. */
  Connection connect() throws SQLException {
    Properties properties = new Properties();
    if (user != null) {
      properties.setProperty("user", user);
    }
    if (password != null) {
      properties.setProperty("password", password);
    }
    if (isPostgres()) {
      properties.setProperty("ApplicationName", "millrace");
      properties.setProperty("loginTimeout", CONNECT_SECONDS);
      properties.setProperty("tcpKeepAlive", "true");
    }
    Connection connection = driver().connect(url, properties);
    if (isPostgres()) {
      // Otherwise a TIMESTAMP WITHOUT TIME ZONE would depend on the zone of the node.
      try (Statement statement = connection.createStatement()) {
        statement.execute("SET TIME ZONE 'UTC'");
      } catch (SQLException e) {
        connection.close();
        throw e;
      }
    }
    return connection;
  }

  /** DriverManager would not hand out a driver of the plug-in folder's class loader. */
  Driver driver() throws SQLException {
    PlugIns plugIns = PlugIns.installed();
    String why = "no JDBC driver takes its URL; correct that, or put the driver's jar in %s";
    try {
      for (Driver driver : ServiceLoader.load(Driver.class, plugIns.loader())) {
        if (driver.acceptsURL(url)) {
          return driver;
        }
      }
    } catch (ServiceConfigurationError e) {
      throw new SQLNonTransientConnectionException("a JDBC driver cannot be loaded: " + e);
    }
    throw new SQLNonTransientConnectionException(why.formatted(plugIns.folder()));
  }

  /** What went wrong, on one line and without the URL, which may hold a password. */
  String explain(SQLException failure) {
    SQLException told = SqlErrors.innermost(failure);
    String message = String.valueOf(told.getMessage()).replace(url, "its URL");
    return "database %s: %s".formatted(name, message.replaceAll("\\s*\\R\\s*", " "));
  }

  @Override
  public String toString() {
    return "database " + name;
  }
}
