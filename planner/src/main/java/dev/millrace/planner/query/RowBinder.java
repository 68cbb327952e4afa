package dev.millrace.planner.query;

import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.esl.Subquery;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.expression.RoutineUse;
import dev.millrace.model.query.Lookup;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Binder;
import dev.millrace.planner.bind.Constants;
import dev.millrace.planner.bind.DeclaredRoutines;
import dev.millrace.planner.bind.Rejected;
import dev.millrace.planner.function.Functions;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Binds the terms of one clause that reads rows. */
public final class RowBinder extends Binder {
  private static final List<String> SLICE_COLUMNS = List.of("WINDOW_START", "WINDOW_END");

  /**
   * The names of the select list that a clause may use.
   *
   * @param first those that win against a column, by their keys
   * @param last those that count only if no column has the name
   */
  record Aliases(Map<String, Expression> first, Map<String, Expression> last) {
    static final Aliases NONE = new Aliases(Map.of(), Map.of());

    Aliases afterColumns() {
      return new Aliases(Map.of(), last);
    }
  }

  private final Scope scope;
  private final int visible;
  private final Aliases aliases;
  private final boolean grouped;

  /** For a clause that reads the first {@code visible} sources, and has no aggregates. */
  public RowBinder(Scope scope, String place, int visible) {
    this(scope, place, visible, Aliases.NONE, false);
  }

  /** If it is grouped, the clause may have aggregates, and FIRST and LAST are among them. */
  RowBinder(Scope scope, String place, int visible, Aliases aliases, boolean grouped) {
    super(scope.globals(), place);
    this.scope = scope;
    this.visible = visible;
    this.aliases = aliases;
    this.grouped = grouped;
  }

  @Override
  protected boolean isColumn(String text) {
    return scope.hasColumn(text, visible) || aliases.last().containsKey(Name.key(text));
  }

  @Override
  protected void scalarCalled(Term.Call term, Expression call) {
    LocalQueries body = scope.body();
    if (body != null && globals.varies(call)) {
      body.names().markVarying();
    }
  }

  @Override
  protected @Nullable Expression ownCall(Term.Call call) {
    LocalQueries body = scope.body();
    return body == null ? null : body.ownCall(call);
  }

  /** Whether the column or the source that a reference names is here, or in a query around this. */
  boolean canRead(Term.Reference term) {
    LocalQueries body = scope.body();
    return (term.qualifier() == null
            ? scope.hasColumn(term.name().text(), visible)
            : scope.hasSource(term.qualifier(), visible))
        || (body != null && body.isAround(term));
  }

  @Override
  public Expression reference(Term.Reference term) {
    Name name = term.name();
    LocalQueries body = scope.body();
    if (term.qualifier() != null) {
      Expression outer =
          body == null || scope.hasSource(term.qualifier(), visible) ? null : body.outside(term);
      return outer != null
          ? outer
          : scope.placed(scope.column(scope.source(term.qualifier(), visible), name), term.span());
    }
    Expression alias = aliases.first().get(name.key());
    if (alias != null) {
      return allowed(alias, term);
    }
    int bound = SLICE_COLUMNS.indexOf(name.text().toUpperCase(Locale.ROOT));
    // These hide the columns that an earlier slice has published; those can still be qualified.
    if (bound >= 0 && scope.kind() == Scope.Kind.SLICE) {
      return new Expression.Slot(Expression.Area.SLICE, bound, Type.TIMESTAMP);
    }
    if (scope.hasColumn(name.text(), visible)) {
      return scope.placed(scope.column(name, visible), term.span());
    }
    alias = aliases.last().get(name.key());
    if (alias != null) {
      return allowed(alias, term);
    }
    if (body != null) {
      Expression outer = body.outside(term);
      if (outer == null) {
        throw scope.unknownColumn(name, visible, body.names().valueNames());
      }
      return outer;
    }
    if (scope.cells().variables().has(name.text())) {
      return scope.cells().variable(scope.cells().variables().get(name.text()));
    }
    throw scope.unknownColumn(name, visible, aliases.last().keySet());
  }

  /** An item of the select list, unless it has an aggregate and this clause cannot. */
  Expression allowed(Expression item, Term use) {
    if (!grouped
        && Expressions.any(
            item,
            node ->
                node instanceof Expression.Slot slot && slot.area() == Expression.Area.AGGREGATE)) {
      throw misplacedAggregate(use.span());
    }
    return item;
  }

  @Override
  public Expression subquery(Term.Subquery term) {
    LocalQueries body = scope.body();
    if (body != null) {
      return body.subquery(term, this);
    }
    if (term.use() != Subquery.Use.VALUE) {
      throw problems.reject(
          "subquery-test",
          term.span(),
          "IN and EXISTS take no subquery outside the body of an aggregate or table function",
          "join the other stream's window, or compare with a scalar subquery");
    }
    return scope.cells().subquery(term, scope);
  }

  @Override
  public Expression runRow(Term.RunRow term) {
    return scope.placed(scope.runs(term).row(term), term.span());
  }

  @Override
  public Expression runAggregate(Term.RunAggregate term) {
    return scope.ofMatch(scope.runs(term).aggregate(term));
  }

  @Override
  public Expression indexed(Term.Indexed term) {
    int source = scope.source(term.source(), visible);
    Term column = new Term.Reference(term.source(), term.column(), term.span());
    Name function = new Name(scope.tables().get(source).windowed() ? "LAST" : "PREV", term.span());
    return rowCall(
        new Term.Call(function, List.of(column, term.index()), false, false, null, term.span()));
  }

  @Override
  protected Expression rowCall(Term.Call call) {
    Name function = call.function();
    if (function.is("GETTIMESTAMP")) {
      return timestamp(call);
    }
    if (isAggregate(call, globals)
        || (!function.is("PREV") && (grouped || scope.kind() == Scope.Kind.SNAPSHOT))) {
      return aggregate(call);
    }
    return lookup(call, Lookup.Kind.valueOf(function.text().toUpperCase(Locale.ROOT)));
  }

  private RowBinder inside(Term.Call call) {
    return new RowBinder(
        scope, "the argument of " + call.function(), visible, aliases.afterColumns(), false);
  }

  private Expression aggregate(Term.Call call) {
    Name function = call.function();
    if (!grouped) {
      throw misplacedAggregate(call.span());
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
    return call.filter() == null
        ? null
        : new RowBinder(scope, "FILTER", visible, aliases.afterColumns(), false)
            .condition(call.filter());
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

  private Rejected misplacedAggregate(Span span) {
    return problems.reject(
        "misplaced-aggregate",
        span,
        "an aggregate cannot be used in " + place,
        place.equals("WHERE")
            ? "move the condition to HAVING, which is tested after the aggregates are computed"
            : "compute it in the select list of a subquery, or of an earlier statement");
  }

  private Expression lookup(Term.Call call, Lookup.Kind written) {
    requirePlain(call);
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
    requirePlain(call);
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
