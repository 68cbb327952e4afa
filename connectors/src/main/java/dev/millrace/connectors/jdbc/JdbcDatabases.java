package dev.millrace.connectors.jdbc;

import dev.millrace.engine.database.DatabaseException;
import dev.millrace.engine.database.Databases;
import dev.millrace.model.Row;
import dev.millrace.model.query.DatabaseQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The services of one configuration. A pool is opened when its service is first needed. */
public final class JdbcDatabases implements Databases, AutoCloseable {
  /** With the longest timeout, the last attempt still ends inside the task's transaction. */
  private static final Duration NODE_PATIENCE = Duration.ofSeconds(1);

  private static final Duration FIRST_CONTACT_PATIENCE = Duration.ofSeconds(3);
  private static final Duration RUN_PATIENCE = Duration.ofSeconds(30);
  private static final long PAUSE_MILLIS = 100;

  private final Map<String, Service> services = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, ServicePool> pools = new ConcurrentHashMap<>();
  private final boolean onNode;
  private volatile boolean hasAnswered;

  /**
   * Takes the services by their names, in any case.
   *
   * @param onNode whether tasks wait out an outage between transactions; otherwise a query does
   */
  public JdbcDatabases(Collection<Service> services, boolean onNode) {
    services.forEach(service -> this.services.put(service.name(), service));
    this.onNode = onNode;
  }

  /** A service that has a driver, or a {@link DatabaseException}. */
  public Service require(String name) {
    Service service = service(name);
    try {
      service.driver();
    } catch (SQLException e) {
      throw new DatabaseException(service.explain(e));
    }
    return service;
  }

  @Override
  public void willAsk(String name) {
    if (onNode) {
      pool(service(name)).watch();
    }
  }

  @Override
  public boolean isDown(String name) {
    return outage(name) != null;
  }

  /** Why a service that tasks ask is out of reach, if it is. */
  public @Nullable String outage(String name) {
    Service service = services.get(name);
    ServicePool pool = service == null ? null : pools.get(service.name());
    return pool == null ? null : pool.outage();
  }

  @Override
  public List<Row> ask(DatabaseQuery query, Row parameters, Consumer<String> failures) {
    Service service = service(query.service());
    ServicePool pool = pool(service);
    Duration patience =
        onNode ? NODE_PATIENCE : hasAnswered ? RUN_PATIENCE : FIRST_CONTACT_PATIENCE;
    long start = System.nanoTime();
    while (true) {
      Subquery attempt = new Subquery(service, query);
      try (Connection connection = pool.borrow()) {
        List<Row> rows = attempt.run(connection, parameters);
        hasAnswered = true;
        attempt.failures().forEach(failures);
        return rows;
      } catch (SQLException e) {
        if (SqlErrors.isOfData(e)) {
          failures.accept(service.explain(e));
          return List.of();
        }
        if (!SqlErrors.passes(e)) {
          throw new DatabaseException(service.explain(e));
        }
        pool.failed(e);
        if (System.nanoTime() - start > patience.toNanos() || !pause()) {
          throw new DatabaseException(service.explain(e));
        }
      }
    }
  }

  @Override
  public void close() {
    pools.values().forEach(ServicePool::close);
  }

  private Service service(String name) {
    Service service = services.get(name);
    if (service == null) {
      throw new DatabaseException(
          "there is no database service '%s'; %sadd database.%1$s.url to the file given to --config"
              .formatted(
                  name,
                  services.isEmpty()
                      ? ""
                      : "use " + String.join(" or ", services.keySet()) + ", or "));
    }
    return service;
  }

  private ServicePool pool(Service service) {
    return pools.computeIfAbsent(service.name(), name -> new ServicePool(service));
  }

  private static boolean pause() {
    try {
      Thread.sleep(PAUSE_MILLIS);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
