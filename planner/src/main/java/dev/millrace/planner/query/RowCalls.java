package dev.millrace.planner.query;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.expression.RoutineUse;
import dev.millrace.model.query.Lookup;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Binder;
import dev.millrace.planner.bind.Constants;
import dev.millrace.planner.bind.DeclaredRoutines;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.function.Functions;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Binds the calls that read more than a row's columns: aggregates, earlier rows and timestamps. */
final class RowCalls {
  private final RowBinder clause;
  private final Scope scope;
  private final Globals globals;
  private final Problems problems;
  private final int visible;
  private final boolean grouped;

  RowCalls(RowBinder clause, Scope scope, int visible, boolean grouped) {
    this.clause = clause;
    this.scope = scope;
    this.globals = scope.globals();
    this.problems = globals.problems();
    this.visible = visible;
    this.grouped = grouped;
  }

  Expression bind(Term.Call call) {
    Name function = call.function();
    if (function.is("GETTIMESTAMP")) {
      return timestamp(call);
    }
    if (Binder.isAggregate(call, globals)
        || (!function.is("PREV") && (grouped || scope.kind() == Scope.Kind.SNAPSHOT))) {
      return aggregate(call);
    }
    return lookup(call, Lookup.Kind.valueOf(function.text().toUpperCase(Locale.ROOT)));
  }

  private RowBinder inside(Term.Call call) {
    return clause.within("the argument of " + call.function());
  }

  private Expression aggregate(Term.Call call) {
    Name function = call.function();
    if (!grouped) {
      throw clause.misplacedAggregate(call.span());
    }
    DeclaredRoutines.Signature routine =
        globals.routines().aggregate(call, scope.kind() == Scope.Kind.OVER);
    if (routine != null) {
      return scope
          .over()
          .slot(
              call,
              globals
                  .routines()
                  .call(
                      routine,
                      call,
                      inside(call).bindAll(call.arguments()),
                      filter(call),
                      rowsCovered()));
    }
    if (call.star() != (function.is("COUNT") && call.arguments().isEmpty())) {
      throw problems.reject(
          "bad-arguments",
          call.span(),
          call.star() ? "only COUNT takes a *" : "COUNT needs an argument",
          call.star() ? "name a column" : "write COUNT(*)");
    }
    List<Expression> arguments = inside(call).bindAll(call.arguments());
    if ((function.is("FIRST") || function.is("LAST")) && arguments.size() == 2) {
      arguments.set(1, Expression.Constant.of(Type.INTEGER, offset(call, 0)));
    }
    Expression filter = filter(call);
    return scope
        .over()
        .slot(
            call,
            problems.typed(
                call.span(),
                call.arguments(),
                () -> Functions.aggregate(function.text(), arguments, call.distinct(), filter)));
  }

  private @Nullable Expression filter(Term.Call call) {
    return call.filter() == null ? null : clause.within("FILTER").condition(call.filter());
  }

  private RoutineUse.Over rowsCovered() {
    if (scope.kind() == Scope.Kind.OVER) {
      return RoutineUse.Over.FRAME;
    }
    if (scope.kind() == Scope.Kind.SNAPSHOT) {
      return RoutineUse.Over.TABLE;
    }
    boolean endless =
        scope.kind() != Scope.Kind.SLICE
            && scope.tables().size() == 1
            && !scope.tables().get(0).windowed();
    return endless ? RoutineUse.Over.STREAM : RoutineUse.Over.WINDOW;
  }

  private Expression lookup(Term.Call call, Lookup.Kind written) {
    clause.requirePlain(call);
    if (scope.kind() == Scope.Kind.SNAPSHOT) {
      throw problems.reject(
          "not-in-snapshot",
          call.span(),
          "PREV reads earlier arrivals, which a snapshot does not have",
          "select PREV into a column of the window");
    }
    if (call.arguments().isEmpty() || call.arguments().size() > 2) {
      throw problems.reject(
          "bad-arguments",
          call.span(),
          written + " takes one or two arguments",
          "write " + written + "(value) or " + written + "(value, n)");
    }
    Term argument = call.arguments().get(0);
    Expression value = inside(call).bind(argument);
    BitSet read = Expressions.sources(value);
    if (read.cardinality() != 1 && visible != 1) {
      throw problems.reject(
          "bad-arguments",
          argument.span(),
          written + " reads the rows of one source",
          "name columns of exactly one source in it");
    }
    int source = Math.max(0, read.nextSetBit(0));
    Expression ofRow =
        RowValues.require(Expressions.onSource(value, 0), argument.span(), written.name(), globals);
    int offset = offset(call, written == Lookup.Kind.PREV ? 1 : 0);
    boolean windowed = scope.tables().get(source).windowed();
    if (written == Lookup.Kind.FIRST && !windowed && scope.kind() != Scope.Kind.PLAIN) {
      throw problems.reject(
          "needs-window",
          call.span(),
          "FIRST reads a window here, and its source has none",
          "give the source a KEEP, or use PREV");
    }
    Lookup.Kind kind = written == Lookup.Kind.LAST && !windowed ? Lookup.Kind.PREV : written;
    if (kind == Lookup.Kind.PREV && offset == 0) {
      return value;
    }
    return scope.slot(new Lookup(kind, source, ofRow, offset, List.of()), call.span());
  }

  private int offset(Term.Call call, int unstated) {
    return call.arguments().size() < 2
        ? unstated
        : (int)
            new Constants(globals, "the offset of " + call.function())
                .count(call.arguments().get(1), 0, Integer.MAX_VALUE - 1);
  }

  private Expression timestamp(Term.Call call) {
    clause.requirePlain(call);
    List<Term> arguments = call.arguments();
    if (arguments.size() == 1
        && arguments.get(0) instanceof Term.Reference source
        && source.qualifier() == null) {
      return scope.placed(
          new Expression.RowTime(scope.source(source.name(), visible)), call.span());
    }
    if (!arguments.isEmpty() || (visible != 1 && scope.kind() == Scope.Kind.SNAPSHOT)) {
      throw problems.reject(
          "bad-arguments",
          call.span(),
          "GETTIMESTAMP takes the name of a source",
          "write GETTIMESTAMP(source); with one source the name may be left out");
    }
    return visible == 1
        ? scope.placed(new Expression.RowTime(0), call.span())
        : Functions.scalar("NOW", List.of());
  }
}
