package dev.millrace.planner.query;

import dev.millrace.model.Type;
import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.query.Frame;
import dev.millrace.parser.ast.Name;
import dev.millrace.parser.ast.Over;
import dev.millrace.parser.ast.Select;
import dev.millrace.parser.ast.Term;
import dev.millrace.planner.bind.Binder;
import dev.millrace.planner.bind.Constants;
import dev.millrace.planner.bind.Globals;
import dev.millrace.planner.bind.Problems;
import dev.millrace.planner.bind.Rejected;
import dev.millrace.planner.bind.Syntax;
import dev.millrace.planner.declare.Catalog;
import dev.millrace.planner.declare.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The aggregates of one SELECT that have an OVER clause. Call {@code i} fills AGGREGATE slot i. */
final class OverCalls {
  /** A bound clause. Its slide is a count or an interval, and null if it has none. */
  private record Clause(Frame frame, Expression.@Nullable Constant slide) {}

  private final Scope scope;
  private final Globals globals;
  private final Problems problems;
  private final List<Frame.Call> calls = new ArrayList<>();
  private @Nullable Clause first;

  OverCalls(Scope scope, Globals globals) {
    this.scope = scope;
    this.globals = globals;
    problems = globals.problems();
  }

  /** The OVER clauses in the terms that make its results. */
  static List<Over> of(Select select) {
    return Syntax.resultTerms(select).stream()
        .flatMap(term -> Syntax.find(term, Term.Call.class).stream())
        .map(Term.Call::over)
        .filter(Objects::nonNull)
        .toList();
  }

  /** The SELECT as it is or, if its OVER slides by time, as the slices that this means. */
  static Select lowered(Select select, Catalog catalog) {
    Globals globals = catalog.globals();
    List<Over> clauses = of(select);
    if (clauses.isEmpty()) {
      return select;
    }
    Over over = clauses.get(0);
    if (select.slice() != null || select.matching() != null || select.from().size() != 1) {
      throw needsStream(over.span(), globals.problems());
    }
    for (Over each : clauses) {
      if (each.orderBy() != null) {
        checkOrder(each.orderBy(), select.from().get(0).name(), catalog);
      }
    }

    Term slide = over.slide();
    Term size = over.preceding();
    if (slide == null || !isInterval(slide, globals) || size == null || over.rows()) {
      return select;
    }
    return select.sliced(
        new Select.Slice(
            Select.Slice.Kind.SLIDING,
            new Select.Extent(size, false),
            new Select.Extent(slide, false),
            null,
            over.span()),
        over.partitionBy().isEmpty() ? select.groupBy() : over.partitionBy());
  }

  /** The slot of an aggregate, whether it is written with OVER or not. */
  Expression slot(Term.Call term, AggregateCall aggregate) {
    Over over = term.over();
    if (over == null) {
      if (scope.kind() == Scope.Kind.OVER) {
        throw problems.reject(
            "mixed-over",
            term.span(),
            term.function() + " has no OVER, and another aggregate of this query has",
            "add OVER (ROWS UNLIMITED PRECEDING) to cover all rows so far, or compute it in a statement of its own");
      }
      return scope.slot(aggregate);
    }

    if (scope.kind() == Scope.Kind.SNAPSHOT || scope.tables().get(0).windowed()) {
      throw needsStream(over.span(), problems);
    }
    Frame.Call call = new Frame.Call(aggregate, bind(over).frame());
    if (scope.kind() == Scope.Kind.SLICE) {
      return scope.slot(aggregate);
    }
    if (!calls.contains(call)) {
      calls.add(call);
    }
    return new Expression.Slot(Expression.Area.AGGREGATE, calls.indexOf(call), aggregate.type());
  }

  /** The calls. GROUP BY stands in for a missing PARTITION BY, as it does for a missing PER. */
  List<Frame.Call> calls(List<Expression> groupBy) {
    return calls.stream()
        .map(
            call ->
                call.frame().partitionBy().isEmpty()
                    ? new Frame.Call(
                        call.aggregate(),
                        new Frame(groupBy, call.frame().reach(), call.frame().preceding()))
                    : call)
        .toList();
  }

  /** What all the calls are partitioned by. */
  static List<Expression> commonKeys(List<Frame.Call> calls) {
    return calls.get(0).frame().partitionBy().stream()
        .filter(key -> calls.stream().allMatch(call -> call.frame().partitionBy().contains(key)))
        .toList();
  }

  /** Every so many rows of a partition give a result. */
  long slide() {
    return first == null || first.slide() == null
        ? 1
        : (Long) Objects.requireNonNull(first.slide().boxed());
  }

  private Clause bind(Over over) {
    RowBinder binder = new RowBinder(scope, "PARTITION BY", 1);
    List<Expression> partitionBy =
        problems.each(
            over.partitionBy(),
            term -> RowValues.require(binder.bind(term), term.span(), "PARTITION BY", globals));
    if (over.orderBy() != null) {
      new RowBinder(scope, "the ORDER BY of OVER", 1).bind(over.orderBy());
    }

    Clause clause = new Clause(frame(over, partitionBy), slide(over));
    first = first == null ? clause : first;
    if ((clause.slide() != null || first.slide() != null) && !clause.equals(first)) {
      throw problems.reject(
          "different-over",
          over.span(),
          "with SLIDE, all OVER clauses of a query must be the same",
          "repeat the first one here, or compute this in a statement of its own");
    }
    return clause;
  }

  private Frame frame(Over over, List<Expression> partitionBy) {
    Term preceding = over.preceding();
    if (preceding == null) {
      return new Frame(partitionBy, Frame.Reach.UNLIMITED, 0);
    }
    return over.rows()
        ? new Frame(
            partitionBy,
            Frame.Reach.ROWS,
            new Constants(globals, "the size of ROWS").count(preceding, 0, Long.MAX_VALUE - 1))
        : new Frame(
            partitionBy,
            Frame.Reach.RANGE,
            new Constants(globals, "the size of RANGE").delay(preceding));
  }

  private Expression.@Nullable Constant slide(Over over) {
    Term slide = over.slide();
    if (slide == null) {
      return null;
    }
    Constants constants = new Constants(globals, "SLIDE");
    if (!isInterval(slide, globals)) {
      return Expression.Constant.of(Type.LONG, constants.count(slide, 1, Long.MAX_VALUE));
    }
    if (over.rows() || over.preceding() == null) {
      throw problems.reject(
          "bad-slide",
          slide.span(),
          "SLIDE takes an interval only after RANGE with an interval",
          "slide by a number of rows, or leave SLIDE out and add OUTPUT EVERY with the interval");
    }
    return Expression.Constant.of(Type.INTERVAL, constants.span(slide));
  }

  /** Rows come in the order of their timestamps, so ORDER BY can only say that again. */
  private static void checkOrder(Term order, @Nullable Name source, Catalog catalog) {
    Relation stream = source == null ? null : catalog.relation(source);
    Name timeColumn = stream == null ? null : stream.timeColumn();
    Problems problems = catalog.globals().problems();
    if (order instanceof Term.Call call && call.function().is("GETTIMESTAMP")) {
      return;
    }
    if (order instanceof Term.Reference column) {
      if (stream == null) {
        return;
      }
      Type type = stream.schema().column(stream.column(column.name(), problems)).type();
      if (timeColumn == null ? type == Type.TIMESTAMP : timeColumn.is(column.name().text())) {
        return;
      }
    }
    throw problems.reject(
        "bad-order",
        order.span(),
        "OVER takes rows in the order of their timestamps, and this is not the timestamp column",
        timeColumn == null
            ? "leave ORDER BY out, or make this the TIMESTAMP COLUMN of the input stream"
            : "leave ORDER BY out, or order by " + timeColumn);
  }

  private static boolean isInterval(Term slide, Globals globals) {
    return new Binder(globals, "SLIDE").bind(slide).type() == Type.INTERVAL;
  }

  private static Rejected needsStream(Span span, Problems problems) {
    return problems.reject(
        "misplaced-over",
        span,
        "OVER reads one stream, with no window, join, pattern or WINDOW clause",
        "use it in a continuous query on a stream; a subquery in FROM can make that stream");
  }
}
