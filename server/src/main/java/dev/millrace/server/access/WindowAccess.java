package dev.millrace.server.access;

import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Program;
import dev.millrace.model.query.SnapshotQuery;

/** Applies the rules to the windows that a snapshot query reads. */
public final class WindowAccess {
  private WindowAccess() {}

  /** Throws a Problem unless the caller may query every one, in subqueries too. */
  public static void require(Permissions permissions, Program program, SnapshotQuery query) {
    for (SnapshotQuery.Table table : Records.find(query, SnapshotQuery.Table.class)) {
      if (table.operator() != null
          && program.operator(table.operator()) instanceof Operator.Publish window) {
        permissions.require(Action.QUERY, Resource.part(program.project(), window.window()));
      }
    }
  }
}
