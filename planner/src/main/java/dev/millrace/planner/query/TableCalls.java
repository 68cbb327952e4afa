package dev.millrace.planner.query;

import dev.millrace.model.expression.Expression;
import dev.millrace.parser.ast.From;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.DeclaredRoutines.Signature;
import dev.millrace.planner.bind.Problems;
import java.util.List;
import java.util.Objects;

/** Analyses {@code TABLE(function(arguments))} in FROM. */
final class TableCalls {
  private TableCalls() {}

  static Table table(From entry, Signature callee) {
    Name name = Objects.requireNonNull(entry.function()).function();
    return new Table(
        entry.alias() == null ? name : entry.alias(), callee.name(), callee.result(), true);
  }

  /** The arguments, which read the sources of a scope. */
  static List<Expression> arguments(Signature callee, Term.Call call, Scope scope) {
    RowBinder binder =
        new RowBinder(scope, "the argument of " + call.function(), scope.tables().size());
    return scope.globals().routines().arguments(callee, call, binder.bindAll(call.arguments()));
  }

  /** A function has rows only for a row before it, so no join can pad that row. */
  static void checkLinks(List<From> from, Problems problems) {
    boolean calls =
        from.stream().anyMatch(entry -> entry.function() != null || entry.database() != null);
    for (From entry : from) {
      if (calls && entry.link().padsLeft()) {
        throw problems.reject(
            "bad-join",
            entry.span(),
            "a table function or a database is asked for each row before it, so its FROM has no RIGHT or FULL join",
            "use a comma or LEFT JOIN, or move it into a subquery");
      }
    }
  }
}
