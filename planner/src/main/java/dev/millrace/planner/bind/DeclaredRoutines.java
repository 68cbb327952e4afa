package dev.millrace.planner.bind;

import dev.millrace.model.Column;
import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.esl.SqlRoutine.Kind;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.AggregateFunction;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.RoutineUse;
import dev.millrace.model.expression.RoutineUse.Over;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.function.Functions;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The aggregates and table functions that a program writes in SQL, and the typing of their calls.
 */
public final class DeclaredRoutines {
  /**
   * How a routine is called.
   *
   * @param version empty within the bodies of routines, which the version is made from
   */
  public record Signature(
      String name,
      Kind kind,
      Schema parameters,
      Schema result,
      boolean namesColumns,
      boolean blocking,
      String version) {
    public static Signature of(SqlRoutine routine) {
      return new Signature(
          routine.name(),
          routine.kind(),
          routine.parameters(),
          routine.result(),
          routine.namesColumns(),
          routine.isBlocking(),
          routine.version());
    }
  }

  private final Problems problems;
  private final Map<Kind, Declared<Signature>> byKind = new EnumMap<>(Kind.class);

  /** The names of built-in functions that no routine hides just now. */
  private Predicate<String> unhidden = name -> false;

  private Consumer<Signature> onCall = callee -> {};

  DeclaredRoutines(Problems problems) {
    this.problems = problems;
  }

  public Declared<Signature> of(Kind kind) {
    return byKind.computeIfAbsent(kind, absent -> new Declared<>());
  }

  /** The names of all, for suggestions. */
  public List<String> names() {
    return byKind.values().stream().flatMap(declared -> declared.names().stream()).toList();
  }

  /** Analyses a body, in which some built-in functions are not hidden, and tells of each call. */
  public <T> T inBody(
      Predicate<String> notHidden, Consumer<Signature> called, Supplier<T> analysis) {
    unhidden = notHidden;
    onCall = called;
    try {
      return analysis.get();
    } finally {
      unhidden = name -> false;
      onCall = callee -> {};
    }
  }

  public boolean isAggregate(String name) {
    return (of(Kind.AGGREGATE).has(name) || of(Kind.WINDOW_AGGREGATE).has(name))
        && !(unhidden.test(name) && isBuiltIn(name));
  }

  private static boolean isBuiltIn(String name) {
    return Functions.isAggregate(name) || Functions.isScalar(name) || Binder.isRowFunction(name);
  }

  /**
   * The aggregate that a call means, or null if it means a built-in one.
   *
   * @param framed whether an OVER clause would follow a frame, rather than stand for slices
   */
  public @Nullable Signature aggregate(Term.Call call, boolean framed) {
    Name name = call.function();
    if (!isAggregate(name.text())) {
      return null;
    }
    boolean hasOver = call.over() != null;
    boolean hasPlain = of(Kind.AGGREGATE).has(name.text());
    boolean suitsWindowForm =
        hasOver
            && !call.distinct()
            && call.filter() == null
            && of(Kind.WINDOW_AGGREGATE).has(name.text());
    if (suitsWindowForm && (framed || !hasPlain)) {
      return of(Kind.WINDOW_AGGREGATE).get(name.text());
    }
    if (hasPlain) {
      return of(Kind.AGGREGATE).get(name.text());
    }
    if (Functions.isAggregate(name.text())) {
      return null;
    }
    throw problems.reject(
        "window-aggregate",
        call.span(),
        name
            + " is a WINDOW AGGREGATE, so it "
            + (hasOver ? "takes no DISTINCT or FILTER" : "needs OVER"),
        (hasOver ? "filter the rows with WHERE" : "add a frame such as OVER (ROWS 9 PRECEDING)")
            + ", or declare a plain AGGREGATE of the same name too");
  }

  /**
   * A call for each column that an item of a select list stands for; none if it is a plain item.
   */
  public List<Term.Call> spread(@Nullable Term item, boolean framed) {
    if (!(item instanceof Term.Call call)) {
      return List.of();
    }
    Signature callee = aggregate(call, framed);
    if (callee == null || !callee.namesColumns()) {
      return List.of();
    }
    Name picked = call.column();
    return callee.result().columns().stream()
        .filter(column -> picked == null || picked.is(column.name()))
        .map(column -> call.picking(new Name(column.name(), call.span())))
        .toList();
  }

  /** A call of an aggregate, whose arguments have been bound. */
  public AggregateCall call(
      Signature callee,
      Term.Call call,
      List<Expression> arguments,
      @Nullable Expression filter,
      Over over) {
    if (over == Over.STREAM && callee.blocking()) {
      throw problems.reject(
          "blocking-aggregate",
          call.span(),
          callee.name()
              + " is blocking: it returns its rows from TERMINATE, and a stream never ends",
          "give it a finite set of rows, with WINDOW TUMBLING (1 MINUTE), KEEP 100 ROWS or OVER (ROWS 99 PRECEDING); or return rows from ITERATE instead");
    }
    List<Expression> typed = arguments(callee, call, arguments);
    int column = column(callee, call);
    boolean incremental = callee.kind() == Kind.WINDOW_AGGREGATE;
    RoutineUse use =
        new RoutineUse(
            callee.name(),
            incremental,
            over == Over.FRAME && !incremental ? Over.WINDOW : over,
            column,
            callee.version());
    return new AggregateCall(
        AggregateFunction.DEFINED,
        null,
        typed,
        call.distinct(),
        filter,
        callee.result().column(column).type(),
        use);
  }

  public Signature tableFunction(Name name) {
    Declared<Signature> functions = of(Kind.TABLE_FUNCTION);
    if (!functions.has(name.text())) {
      throw problems.reject(
          "unknown-function",
          name.span(),
          "there is no table function " + name,
          Problems.suggest(
              name.text(),
              functions.names(),
              "declare it with FUNCTION " + name + "(p type) : (column type) { ... }"));
    }
    return functions.get(name.text());
  }

  /** The arguments of a call, as the types of the parameters. */
  public List<Expression> arguments(Signature callee, Term.Call call, List<Expression> values) {
    List<Column> parameters = callee.parameters().columns();
    if (call.star() || values.size() != parameters.size()) {
      throw problems.reject(
          "bad-arguments",
          call.span(),
          "%s takes %d argument%s, but is given %s"
              .formatted(
                  callee.name(),
                  parameters.size(),
                  parameters.size() == 1 ? "" : "s",
                  call.star() ? "*" : values.size()),
          parameters.stream()
              .map(parameter -> parameter.name() + " " + parameter.type())
              .collect(Collectors.joining(", ", "it is declared as " + callee.name() + "(", ")")));
    }
    onCall.accept(callee);
    return problems.each(
        IntStream.range(0, values.size()).boxed().toList(),
        i ->
            convert(
                values.get(i),
                call.arguments().get(i).span(),
                parameters.get(i).type(),
                "parameter " + parameters.get(i).name() + " of " + callee.name()));
  }

  /** A value as a routine takes it: as INSERT does, and a FLOAT is truncated to an integer. */
  public Expression convert(Expression value, Span span, Type type, String target) {
    return problems.typed(
        span,
        List.of(),
        () ->
            value.type() == Type.FLOAT && type.isNumber()
                ? Functions.cast(value, type)
                : Functions.assign(value, type, target));
  }

  private int column(Signature callee, Term.Call call) {
    List<String> names = callee.result().columns().stream().map(Column::name).toList();
    Name picked = call.column();
    if (picked == null && names.size() > 1) {
      throw problems.reject(
          "column-count",
          call.span(),
          "%s returns %d columns (%s), and one value is needed here"
              .formatted(callee.name(), names.size(), Problems.list(names)),
          "pick one with %s(...)->%s, or put the call in the select list by itself, with no AS"
              .formatted(callee.name(), names.get(0)));
    }
    int column = picked == null ? 0 : callee.result().indexOf(picked.text());
    if (picked != null && (column < 0 || !callee.namesColumns())) {
      throw problems.reject(
          "unknown-column",
          picked.span(),
          callee.name() + " returns no column " + picked,
          callee.namesColumns()
              ? Problems.suggest(picked.text(), names, "its columns are " + Problems.list(names))
              : "it returns one value, so remove ->" + picked);
    }
    return column;
  }
}
