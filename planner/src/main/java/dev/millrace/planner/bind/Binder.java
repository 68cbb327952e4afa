package dev.millrace.planner.bind;

import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.esl.SqlRoutine;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.function.Functions;
import dev.millrace.planner.function.TypingException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns terms into typed expressions. By itself it takes constants only; a subclass adds the names
 * that its place in a statement can see.
 */
public class Binder implements Term.Visitor<Expression> {
  private static final List<String> ROW_FUNCTIONS =
      List.of("PREV", "FIRST", "LAST", "GETTIMESTAMP");

  protected final Globals globals;
  protected final Problems problems;

  /** Where the terms stand, such as "WHERE". */
  protected final String place;

  public Binder(Globals globals, String place) {
    this.globals = globals;
    this.problems = globals.problems();
    this.place = place;
  }

  /** A whole expression. */
  public final Expression bind(Term term) {
    Expression whole = part(term);
    globals.growth().use(whole);
    return whole;
  }

  public final List<Expression> bindAll(List<Term> terms) {
    return problems.each(terms, this::bind);
  }

  public final Expression condition(Term term) {
    Expression value = bind(term);
    return problems.typed(term.span(), List.of(), () -> Functions.condition(value, place));
  }

  /** A value for something that has a type, such as "column price". */
  public final Expression assigned(Term term, Type type, String target) {
    Expression value = bind(term);
    return problems.typed(term.span(), List.of(), () -> Functions.assign(value, type, target));
  }

  /** Whether the call is of an aggregate other than FIRST and LAST. */
  public static boolean isAggregate(Term.Call call, Globals globals) {
    return !globals.functions().has(call.function().text())
        && (globals.routines().isAggregate(call.function().text())
            || Functions.isAggregate(call.function().text()));
  }

  static boolean isRowFunction(String name) {
    return ROW_FUNCTIONS.stream().anyMatch(name::equalsIgnoreCase);
  }

  /** A call that has a meaning of its own in this place; null for any other. */
  protected @Nullable Expression ownCall(Term.Call call) {
    return null;
  }

  /** Whether the text is the name of a column that can be read here. */
  protected boolean isColumn(String text) {
    return false;
  }

  /** An aggregate, PREV, FIRST, LAST or GETTIMESTAMP. */
  protected Expression rowCall(Term.Call call) {
    throw readsRows(call.function().span(), call.function().text());
  }

  /** Sees each call of a scalar function before it is used. */
  protected void scalarCalled(Term.Call term, Expression call) {
    if (globals.varies(call) || globals.functions().has(term.function().text())) {
      throw readsRows(term.span(), term.function().text());
    }
  }

  /** Rejects what has no value in this place. */
  protected Rejected readsRows(Span span, String what) {
    return problems.reject(
        "not-constant",
        span,
        place + " must be a constant, and " + what + " is not",
        "write a literal, or a parameter such as $name");
  }

  private Expression part(Term term) {
    Expression part = term.accept(this);
    globals.growth().check(part, term.span());
    return part;
  }

  private List<Expression> parts(List<Term> terms) {
    return problems.each(terms, this::part);
  }

  @Override
  public Expression reference(Term.Reference term) {
    String name = term.name().text();
    if (term.qualifier() == null && globals.parameters().has(name)) {
      throw problems.reject(
          "unknown-column", term.span(), name + " is a parameter", "write $" + name);
    }
    throw readsRows(term.span(), name);
  }

  @Override
  public Expression indexed(Term.Indexed term) {
    throw readsRows(term.span(), "a row of " + term.source());
  }

  @Override
  public Expression subquery(Term.Subquery term) {
    throw readsRows(term.span(), "a subquery");
  }

  @Override
  public Expression runRow(Term.RunRow term) {
    throw readsRows(term.span(), "a row of " + term.variable());
  }

  @Override
  public Expression runAggregate(Term.RunAggregate term) {
    throw readsRows(term.span(), term.function().text());
  }

  @Override
  public final Expression literal(Term.Literal term) {
    if (term.kind() == Term.Literal.Kind.DOUBLE_QUOTED && isColumn(term.text())) {
      throw problems.reject(
          "quoted-column",
          term.span(),
          "double quotes make a string, but " + term.text() + " is also a column",
          "for the column write `%s` with backticks or no quotes; for the string write '%s'"
              .formatted(term.text(), term.text()));
    }
    return Literals.of(term, problems);
  }

  @Override
  public final Expression duration(Term.Duration term) {
    BigDecimal micros = BigDecimal.ZERO;
    for (int i = 0; i < term.amounts().size(); i++) {
      Expression amount = part(term.amounts().get(i));
      BigDecimal count = amount.type().isNumber() ? Literals.fold(amount) : null;
      if (count == null) {
        throw problems.reject(
            "type-mismatch",
            term.amounts().get(i).span(),
            "a unit of time follows a number, and this is none",
            "give the parameter the type INTEGER, LONG or FLOAT, and a value");
      }
      micros = micros.add(count.multiply(BigDecimal.valueOf(term.units().get(i))));
    }
    BigInteger whole = micros.setScale(0, RoundingMode.HALF_UP).toBigInteger();
    if (whole.bitLength() >= Long.SIZE) {
      throw problems.reject(
          "bad-value",
          term.span(),
          "this interval is too long",
          "an INTERVAL holds about 292,000 years");
    }
    return Expression.Constant.of(Type.INTERVAL, whole.longValue());
  }

  @Override
  public final Expression parameter(Term.Parameter term) {
    String name = term.name().text();
    if (!globals.parameters().has(name)) {
      throw problems.reject(
          "unknown-parameter",
          term.span(),
          "there is no parameter $" + name,
          Problems.suggest(
              "$" + name,
              globals.parameters().names().stream().map(known -> "$" + known).toList(),
              "a program declares it with CREATE PARAMETER INTEGER " + name + " = 0"));
    }
    return globals.parameters().get(name);
  }

  @Override
  public final Expression mark(Term.Mark term) {
    if (term.index() >= globals.marks().size()) {
      throw problems.reject(
          "unbound-mark",
          term.span(),
          "this ? has no value",
          "send a snapshot query with one parameter for each ?; in a program, use CREATE PARAMETER and $name");
    }
    return globals.marks().get(term.index());
  }

  @Override
  public final Expression operation(Term.Operation term) {
    List<Expression> operands = parts(term.operands());
    return problems.typed(
        term.symbolSpan(),
        term.operands(),
        () ->
            switch (term.symbol()) {
              case PLUS -> Functions.unaryPlus(operands.get(0));
              case BETWEEN -> Functions.between(operands.get(0), operands.get(1), operands.get(2));
              default -> Functions.operator(Builtin.valueOf(term.symbol().name()), operands);
            });
  }

  @Override
  public final Expression call(Term.Call term) {
    String name = term.function().text();
    Expression own = ownCall(term);
    if (own != null) {
      return own;
    }
    if (term.column() != null && !globals.routines().isAggregate(name)) {
      throw problems.reject(
          "unknown-column",
          term.column().span(),
          name + " is not an aggregate that returns columns, so none can be picked",
          "declare its result as a list: AGGREGATE " + name + "(...) : (column type, ...)");
    }
    boolean declared = globals.functions().has(name);
    if (isAggregate(term, globals)
        || (!declared && ROW_FUNCTIONS.stream().anyMatch(term.function()::is))) {
      return rowCall(term);
    }
    if (!declared && !Functions.isScalar(name)) {
      throw unknownFunction(term.function());
    }
    requirePlain(term);
    List<Expression> arguments = parts(term.arguments());
    Expression call =
        problems.typed(
            term.span(),
            term.arguments(),
            () -> {
              if (!declared) {
                return Functions.scalar(name, arguments);
              }
              Globals.Signature signature = globals.functions().get(name);
              return Functions.userCall(
                  signature.name(), signature.parameters(), signature.returns(), arguments);
            });
    scalarCalled(term, call);
    return call;
  }

  /** Rejects a call that is written like an aggregate's. */
  public final void requirePlain(Term.Call term) {
    if (term.star() || term.distinct() || term.filter() != null || term.over() != null) {
      String extra =
          term.over() != null
              ? "OVER"
              : term.star() ? "*" : term.distinct() ? "DISTINCT" : "FILTER";
      throw problems.reject(
          "not-aggregate",
          term.span(),
          term.function() + " is not an aggregate here, so it takes no " + extra,
          "remove the " + extra);
    }
  }

  private Rejected unknownFunction(Name name) {
    if (globals.routines().of(SqlRoutine.Kind.TABLE_FUNCTION).has(name.text())) {
      return problems.reject(
          "unknown-function",
          name.span(),
          name + " is a table function, so it gives rows and not a value",
          "call it in FROM: FROM S, TABLE(" + name + "(...)) AS t");
    }
    List<String> known = new ArrayList<>(globals.functions().names());
    known.addAll(globals.routines().names());
    known.addAll(Functions.names());
    known.addAll(ROW_FUNCTIONS);
    TypingException unknown = Functions.unknown(name.text());
    String help =
        switch (name.key()) {
          case "ccount" ->
              "CCOUNT(Y) counts the run of a variable of a sequence, FROM S AS (X, *Y, Z)";
          case "lag" -> "use PREV(e, n)";
          case "latest_by_offset", "last_value" -> "use LAST(e)";
          case "earliest_by_offset", "first_value" -> "use FIRST(e)";
          case "ifnull", "nvl" -> "use COALESCE(a, b)";
          case "count_distinct" -> "use COUNT(DISTINCT e)";
          default -> Problems.suggest(name.text(), known, String.valueOf(unknown.help()));
        };
    return problems.reject(unknown.code(), name.span(), unknown.problem(), help);
  }

  @Override
  public final Expression cast(Term.Cast term) {
    Expression value = part(term.value());
    Type type = Types.of(term.type(), problems);
    return problems.typed(term.span(), term.children(), () -> Functions.cast(value, type));
  }

  @Override
  public final Expression choice(Term.Choice term) {
    List<Term> terms = term.children();
    List<Expression> parts = parts(terms);
    int first = term.operand() == null ? 0 : 1;
    int count = term.conditions().size();
    List<Expression> conditions = parts.subList(first, first + count);
    List<Expression> results = parts.subList(first + count, first + 2 * count);
    Expression otherwise = term.otherwise() == null ? null : parts.get(parts.size() - 1);
    return problems.typed(
        term.span(),
        terms,
        () ->
            first == 0
                ? Functions.choice(conditions, results, otherwise)
                : Functions.simpleCase(parts.get(0), conditions, results, otherwise));
  }
}
