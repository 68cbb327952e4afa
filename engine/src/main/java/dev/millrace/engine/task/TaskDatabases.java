package dev.millrace.engine.task;

import dev.millrace.engine.database.Databases;
import dev.millrace.model.Row;
import dev.millrace.model.query.DatabaseQuery;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The databases as one task uses them. */
final class TaskDatabases implements Databases {
  /** A query counts as this many rows of work, so that a budget of time is looked at after each. */
  private static final int WORK = 128;

  private final Databases services;
  private final Course course;
  private final Set<String> used = new LinkedHashSet<>();

  TaskDatabases(Databases services, Course course) {
    this.services = services;
    this.course = course;
  }

  @Override
  public void willAsk(String service) {
    used.add(service);
    services.willAsk(service);
  }

  @Override
  public List<Row> ask(DatabaseQuery query, Row parameters, Consumer<String> failures) {
    course.work += WORK;
    return services.ask(query, parameters, failures);
  }

  /** Whether a service that one of the task's operators asks is out of reach. */
  boolean anyIsDown() {
    return !used.isEmpty() && used.stream().anyMatch(services::isDown);
  }
}
