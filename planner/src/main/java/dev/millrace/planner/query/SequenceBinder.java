package dev.millrace.planner.query;

import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.pattern.RowSequence;
import dev.millrace.model.pattern.RowSequence.RunAggregate;
import dev.millrace.model.pattern.RowSequence.RunRow;
import dev.millrace.parser.ast.Matching;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Constants;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Rejected;
import dev.millrace.planner.bind.Syntax;
import dev.millrace.planner.function.Functions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds a sequence, and gathers the rows and aggregates of its runs that any clause names. */
final class SequenceBinder {
  private final Matching.Sequence written;
  private final Scope scope;
  private final Globals globals;
  private final Problems problems;
  private final Map<RunRow, Integer> rows = new LinkedHashMap<>();
  private final Map<RunAggregate, Integer> aggregates = new LinkedHashMap<>();
  private final List<List<Expression>> conditions = new ArrayList<>();
  private final List<List<Expression>> closings = new ArrayList<>();
  private List<Expression> partitionBy = List.of();
  private long within = Long.MAX_VALUE;

  /** The scope has a table for each variable. */
  SequenceBinder(Matching.Sequence written, Scope scope) {
    this.written = written;
    this.scope = scope;
    globals = scope.globals();
    problems = globals.problems();
    for (int variable = 0; variable < written.variables().size(); variable++) {
      rows.put(new RunRow(variable, false, 0), variable);
      conditions.add(new ArrayList<>());
      closings.add(new ArrayList<>());
    }
  }

  /** The table is the stream under its own name, which PARTITION BY reads. */
  void bind(Table stream, @Nullable Term where) {
    Scope ofStream =
        new Scope(globals, Scope.Kind.CONTINUOUS, List.of(stream), scope.cells(), null);
    problems.all(
        () -> partitionBy = problems.each(written.partitionBy(), term -> partition(term, ofStream)),
        () -> problems.forEach(MatchClause.conjuncts(where), this::addCondition),
        () -> {
          if (written.within() != null) {
            within = new Constants(globals, "the interval of WITHIN").span(written.within());
          }
        });
  }

  /** Call it last: the select list adds rows and aggregates. */
  RowSequence sequence() {
    List<RowSequence.Variable> variables = new ArrayList<>();
    for (Matching.Variable variable : written.variables()) {
      variables.add(
          new RowSequence.Variable(
              variable.name().text(),
              variable.star(),
              Expressions.allOf(conditions.get(variables.size())),
              Expressions.allOf(closings.get(variables.size()))));
    }
    boolean stable =
        Stream.of(
                conditions.stream().flatMap(List::stream),
                closings.stream().flatMap(List::stream),
                aggregates.keySet().stream().flatMap(each -> each.call().arguments().stream()))
            .flatMap(Function.identity())
            .noneMatch(each -> Expressions.any(each, this::varies));
    return new RowSequence(
        variables,
        List.copyOf(rows.keySet()),
        List.copyOf(aggregates.keySet()),
        partitionBy,
        within,
        stable);
  }

  /** As for any other aggregate: {@code count}, or {@code sum_price}. */
  static String nameOf(Term.RunAggregate term) {
    String function = term.function().text().toLowerCase(Locale.ROOT);
    return term.argument() instanceof Term.Reference column && column.qualifier() != null
        ? function + "_" + column.name()
        : function;
  }

  Expression row(Term.RunRow term) {
    int variable = variable(term.variable());
    boolean first = term.first() && written.variables().get(variable).star();
    int row = rows.computeIfAbsent(new RunRow(variable, first, term.back()), added -> rows.size());
    return term.column() == null
        ? new Expression.RowTime(row)
        : Expressions.onSource(scope.column(variable, term.column()), row);
  }

  Expression aggregate(Term.RunAggregate term) {
    Name function = term.function();
    if (term.argument() instanceof Term.Reference name
        && name.qualifier() == null
        && scope.tables().stream().anyMatch(table -> table.alias().is(name.name().text()))) {
      int variable = variable(name.name());
      if (function.is("CCOUNT")) {
        return new Expression.Slot(Expression.Area.LOOKUP, variable, Type.LONG);
      }
      if (function.is("COUNT")) {
        return slot(variable, Functions.aggregate("COUNT", List.of(), false, null));
      }
      throw badAggregate(term, function + " needs a column of " + name.name());
    }
    if (!Functions.isAggregate(function.text())) {
      throw badAggregate(term, function + " is not an aggregate that can cover a run");
    }
    Expression argument =
        new RowBinder(scope, "the argument of " + function, scope.tables().size())
            .bind(term.argument());
    MatchClause.refuseLookups(term.argument(), scope);
    int variable = lastNamed(argument);
    if (variable < 0 || readsWholeRun(argument, variable)) {
      throw badAggregate(term, "the argument of " + function + " must read the rows of a variable");
    }
    return slot(
        variable,
        problems.typed(
            term.span(),
            term.children(),
            () -> Functions.aggregate(function.text(), List.of(argument), false, null)));
  }

  private Rejected badAggregate(Term term, String problem) {
    return problems.reject(
        "bad-arguments", term.span(), problem, "write COUNT(*Y), CCOUNT(Y) or SUM(*Y.column)");
  }

  private Expression slot(int variable, AggregateCall call) {
    return new Expression.Slot(
        Expression.Area.AGGREGATE,
        aggregates.computeIfAbsent(new RunAggregate(variable, call), added -> aggregates.size()),
        call.type());
  }

  private int variable(Name name) {
    return scope.source(name, scope.tables().size());
  }

  private Expression partition(Term term, Scope ofStream) {
    if (!Syntax.find(term, Term.Subquery.class).isEmpty()) {
      throw problems.reject(
          "not-of-row",
          term.span(),
          "PARTITION BY reads its row alone, and no subquery",
          "compute the value as a column in an earlier statement");
    }
    return RowValues.require(
        new RowBinder(ofStream, "PARTITION BY", 1).bind(term),
        term.span(),
        "PARTITION BY",
        globals);
  }

  private void addCondition(Term term) {
    Expression condition = MatchClause.condition(term, scope);
    int variable = Math.max(0, lastNamed(condition));
    (readsWholeRun(condition, variable) ? closings : conditions).get(variable).add(condition);
  }

  private boolean readsWholeRun(Expression expression, int variable) {
    return Expressions.any(
        expression,
        node ->
            node instanceof Expression.Slot slot
                && slot.area() == Expression.Area.AGGREGATE
                && lastNamed(slot) == variable);
  }

  /** The last variable that it reads; -1 if it reads none. */
  private int lastNamed(Expression expression) {
    if (expression instanceof Expression.Slot slot) {
      return slot.area() == Expression.Area.AGGREGATE
          ? List.copyOf(aggregates.keySet()).get(slot.index()).variable()
          : slot.area() == Expression.Area.LOOKUP ? slot.index() : -1;
    }
    if (expression instanceof Expression.Field || expression instanceof Expression.RowTime) {
      return List.copyOf(rows.keySet())
          .get(Expressions.sources(expression).nextSetBit(0))
          .variable();
    }
    return expression.children().stream().mapToInt(this::lastNamed).max().orElse(-1);
  }

  private boolean varies(Expression node) {
    return globals.varies(node)
        || (node instanceof Expression.Slot slot && slot.area() == Expression.Area.CELL);
  }
}
