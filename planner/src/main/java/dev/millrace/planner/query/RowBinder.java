package dev.millrace.planner.query;

import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.esl.Subquery;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Binder;
import dev.millrace.planner.bind.Rejected;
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
    return new RowCalls(this, scope, visible, grouped).bind(call);
  }

  /** For a part of a call in this clause, which can have no aggregate of its own. */
  RowBinder within(String part) {
    return new RowBinder(scope, part, visible, aliases.afterColumns(), false);
  }

  Rejected misplacedAggregate(Span span) {
    return problems.reject(
        "misplaced-aggregate",
        span,
        "an aggregate cannot be used in " + place,
        place.equals("WHERE")
            ? "move the condition to HAVING, which is tested after the aggregates are computed"
            : "compute it in the select list of a subquery, or of an earlier statement");
  }
}
