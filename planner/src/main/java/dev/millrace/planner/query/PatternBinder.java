package dev.millrace.planner.query;

import dev.millrace.model.Micros;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.pattern.Aliases;
import dev.millrace.model.pattern.Branch;
import dev.millrace.model.pattern.RowPattern;
import dev.millrace.model.pattern.Shape;
import dev.millrace.parser.ast.Matching;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Symbol;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Constants;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Rejected;
import dev.millrace.planner.bind.Syntax;
import dev.millrace.planner.function.Functions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds a pattern with its ONCE, ON and WHERE. */
final class PatternBinder {
  private static final long DEFAULT_INTERVAL = 60 * Micros.PER_SECOND;

  private final Matching.Pattern written;
  private final Scope scope;
  private final Globals globals;
  private final Problems problems;
  private final PatternShape shapes;
  private final List<List<Expression>> filters = new ArrayList<>();
  private final List<Expression> conditions = new ArrayList<>();
  private final List<Set<Expression>> ties = new ArrayList<>();

  /** The scope has a table for each alias. */
  PatternBinder(Matching.Pattern written, Scope scope) {
    this.written = written;
    this.scope = scope;
    globals = scope.globals();
    problems = globals.problems();
    shapes = new PatternShape(scope.tables(), globals);
    scope.tables().forEach(table -> filters.add(new ArrayList<>()));
  }

  /** Each alias reads the source of that number. */
  RowPattern bind(List<Integer> sources, @Nullable Term where) {
    Shape shape = shapes.bind(written.term());
    long always = Branch.of(shape).stream().mapToLong(Branch::aliases).reduce(-1, (a, b) -> a & b);
    problems.all(
        () -> problems.forEach(MatchClause.conjuncts(written.on()), this::addTie),
        () -> problems.forEach(MatchClause.conjuncts(where), term -> addCondition(term, always)));
    long once = once();
    List<RowPattern.Alias> aliases = new ArrayList<>();
    for (int alias = 0; alias < sources.size(); alias++) {
      aliases.add(
          new RowPattern.Alias(
              scope.tables().get(alias).alias().text(),
              sources.get(alias),
              Expressions.allOf(filters.get(alias)),
              Aliases.has(shapes.negated(), alias),
              Aliases.has(once, alias)));
    }
    return new RowPattern(
        aliases,
        new Shape.Within(interval(shape), shape),
        ties.stream().map(PatternBinder::ofOneType).toList(),
        conditions);
  }

  private long interval(Shape shape) {
    if (written.interval() != null) {
      return new Constants(globals, "the interval of a pattern").span(written.interval());
    }
    if (Branch.of(shape).stream()
        .anyMatch(branch -> Long.bitCount(branch.aliases()) > 1 || !branch.gaps().isEmpty())) {
      problems.warn(
          "default-interval",
          written.span(),
          "this pattern has no WITHIN, so a match must fit in 1 minute",
          "say how long it may take, as in WITHIN 10 MINUTES");
    }
    return DEFAULT_INTERVAL;
  }

  private long once() {
    List<Name> listed = written.once();
    if (listed == null || listed.isEmpty()) {
      return listed == null ? 0 : ~shapes.negated();
    }
    long once = 0;
    for (Name name : listed) {
      int alias = shapes.alias(name);
      if (Aliases.has(shapes.negated(), alias)) {
        throw problems.reject(
            "bad-pattern",
            name.span(),
            name + " is negated, so no match has a row of it for ONCE to use up",
            "remove it from the list");
      }
      once |= Aliases.only(alias);
    }
    return once;
  }

  /** What can be tested as a row arrives is tested then, so that the row need not be stored. */
  private void addCondition(Term term, long always) {
    Expression condition = MatchClause.condition(term, scope);
    long read = Aliases.readBy(condition);
    boolean ofNegated = (read & shapes.negated()) != 0;
    if (Long.bitCount(read & shapes.negated()) > 1) {
      problems.warn(
          "two-negated",
          term.span(),
          "this names two negated aliases, and while it is tested for one the other's columns are NULL",
          "write a condition for each, with AND between them");
    }
    boolean ofRow = written.prefix() || ofNegated;
    if (Long.bitCount(read) == 1 && (ofRow || RowValues.isStable(condition, globals))) {
      filters.get(Aliases.list(read)[0]).add(condition);
      // A match in which the alias has no row is still to be tested, with NULL for its columns.
      if (ofRow || (read & always) != 0) {
        return;
      }
    }
    conditions.add(condition);
  }

  private void addTie(Term chain) {
    List<Term> operands = new ArrayList<>();
    Term rest = chain;
    while (rest instanceof Term.Operation equal && equal.symbol() == Symbol.EQUAL) {
      operands.add(0, equal.operands().get(1));
      rest = equal.operands().get(0);
    }
    if (operands.isEmpty()) {
      throw notATie(chain);
    }
    operands.add(0, rest);
    List<Expression> values = problems.each(operands, this::tied);
    for (int i = 1; i < values.size(); i++) {
      List<Expression> pair = List.of(values.get(0), values.get(i));
      problems.typed(
          operands.get(i).span(), List.of(), () -> Functions.operator(Builtin.EQUAL, pair));
    }
    Set<Expression> tie = new LinkedHashSet<>();
    for (Iterator<Set<Expression>> others = ties.iterator(); others.hasNext(); ) {
      Set<Expression> other = others.next();
      if (!Collections.disjoint(other, values)) {
        tie.addAll(other);
        others.remove();
      }
    }
    tie.addAll(values);
    ties.add(tie);
  }

  private Expression tied(Term term) {
    if (!Syntax.find(term, Term.Subquery.class).isEmpty()) {
      throw notATie(term);
    }
    Expression value = new RowBinder(scope, "ON", scope.tables().size()).bind(term);
    if (Long.bitCount(Aliases.readBy(value)) != 1 || !RowValues.isStable(value, globals)) {
      throw notATie(term);
    }
    return value;
  }

  private Rejected notATie(Term term) {
    return problems.reject(
        "bad-pattern",
        term.span(),
        "the ON of a pattern only equates values that each come from the row of one alias",
        "write ON A.id = B.id = C.id, and put any other condition in WHERE");
  }

  private static List<Expression> ofOneType(Set<Expression> values) {
    Type common =
        values.stream()
            .map(Expression::type)
            .reduce((one, other) -> Objects.requireNonNull(Functions.commonType(one, other)))
            .orElseThrow();
    return values.stream().map(value -> Functions.assign(value, common, "ON")).toList();
  }
}
