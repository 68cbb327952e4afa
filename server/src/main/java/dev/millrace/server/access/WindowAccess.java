package dev.millrace.server.access;

import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.SnapshotQuery;
import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Set;

/** Applies the rules to the windows that a snapshot query reads. */
public final class WindowAccess {
  private WindowAccess() {}

  /**
   * Throws a Problem unless the caller may query every one. It looks through all the query's
   * records, so that no new kind of subquery can hide a table from it.
   */
  public static void require(Permissions permissions, Program program, SnapshotQuery query) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> parts = new ArrayDeque<>();
    parts.push(query);
    while (!parts.isEmpty()) {
      Object part = parts.pop();
      if (part instanceof SnapshotQuery.Table table
          && table.operator() != null
          && program.operator(table.operator()) instanceof Operator.Publish window) {
        permissions.require(Action.QUERY, Resource.part(program.project(), window.window()));
      }
      if (part instanceof Collection<?> items) {
        items.stream().filter(item -> item != null).forEach(parts::push);
      } else if (part instanceof Record && seen.add(part)) {
        pushComponents(part, parts);
      }
    }
  }

  private static void pushComponents(Object record, Deque<Object> parts) {
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        Object value = component.getAccessor().invoke(record);
        if (value != null) {
          parts.push(value);
        }
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("the records of a query must be public", e);
      }
    }
  }
}
