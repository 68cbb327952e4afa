package dev.millrace.planner.query;

import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.query.Source;
import dev.millrace.model.query.TableCall;
import dev.millrace.model.window.Window;
import dev.millrace.parser.ast.From;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.DeclaredRoutines.Signature;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.wire.Circuit;
import java.util.List;
import java.util.Objects;

/** Analyses {@code TABLE(function(arguments))} in FROM. */
final class TableCalls {

  private static final Window STILL = new Window(null, null, List.of(), List.of());

  private TableCalls() {}

  /**
   * Fills in the sources of a continuous query that are functions, once all its clauses are bound.
   * To the rest of the join each is a window that never triggers.
   */
  static void complete(List<From> from, List<Source> sources, Scope scope, Circuit circuit) {
    for (int index = 0; index < from.size(); index++) {
      Term.Call call = from.get(index).function();
      if (call != null) {
        check(from, index, scope);
        Signature callee = scope.globals().routines().tableFunction(call.function());
        int stream = streamIn(scope);
        TableCall plan =
            new TableCall(
                callee.name(),
                arguments(callee, call, scope, Math.max(index, stream + 1)),
                callee.result(),
                callee.version());
        checkReadsEarlier(plan, index, stream, call, scope.globals().problems());
        circuit.add(TableCall.CHANNEL, Schema.of());
        sources.set(index, new Source(TableCall.CHANNEL, sources.get(index).alias(), STILL, plan));
      }
    }
  }

  private static int streamIn(Scope scope) {
    return scope.tables().stream().map(Table::windowed).toList().indexOf(false);
  }

  private static void check(List<From> from, int index, Scope scope) {
    Problems problems = scope.globals().problems();
    From entry = from.get(index);
    checkLinks(from, problems);
    if (streamIn(scope) < 0 || scope.kind() == Scope.Kind.SLICE) {
      throw problems.reject(
          "function-without-stream",
          entry.span(),
          "a table function is called for each row of a stream, and this query has no source without a window",
          "call it in a subquery, and put the window after that: FROM (SELECT ... FROM S, TABLE(f(...))) KEEP ...");
    }
    if (!entry.keeps().isEmpty()
        || scope.lookups().stream().anyMatch(lookup -> lookup.source() == index)) {
      throw problems.reject(
          "function-window",
          entry.span(),
          "a table function holds no rows between one trigger and the next, so it has no KEEP, PREV, FIRST or LAST",
          "insert the joined rows into a stream, and read that");
    }
  }

  private static void checkReadsEarlier(
      TableCall plan, int index, int stream, Term.Call call, Problems problems) {
    if (plan.parameters().stream()
        .flatMapToInt(value -> Expressions.sources(value).stream())
        .anyMatch(source -> source >= index && source != stream)) {
      throw problems.reject(
          "unknown-source",
          call.span(),
          "a table function reads the stream and the sources before it",
          "move it to the end of FROM");
    }
  }

  static Table table(From entry, Signature callee) {
    Name name = Objects.requireNonNull(entry.function()).function();
    return new Table(
        entry.alias() == null ? name : entry.alias(), callee.name(), callee.result(), true);
  }

  /** The arguments, which read the first {@code visible} sources of a scope. */
  static List<Expression> arguments(Signature callee, Term.Call call, Scope scope, int visible) {
    RowBinder binder = new RowBinder(scope, "the argument of " + call.function(), visible);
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
