package dev.millrace.engine.snapshot;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.Scope;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.query.SearchTerms;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.Bytes;
import dev.millrace.state.bytes.KeyCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out from a table's filters which keys its rows can have. The spans may be too wide. */
final class Bounds {
  /** Each span costs a cursor, so beyond so many it is cheaper to read what lies between them. */
  private static final int MOST_SPANS = 1024;

  private static final Span NULLS = nulls();
  private static final Span VALUES = new Span(NULLS.to(), Bytes.afterPrefix(NULLS.to()), false);
  private static final List<Span> ANYTHING = List.of(new Span(NULLS.from(), VALUES.to(), false));

  private static final Set<Builtin> COMPARISONS =
      Set.of(
          Builtin.EQUAL,
          Builtin.LESS,
          Builtin.LESS_OR_EQUAL,
          Builtin.GREATER,
          Builtin.GREATER_OR_EQUAL);

  /**
   * Where the keys of several parts can lie.
   *
   * @param fixedParts how many leading parts have one of a few known values
   * @param spans null if nothing is known
   */
  record Reach(int fixedParts, @Nullable List<Span> spans) {}

  private final List<Expression> filters;
  private final ExpressionCompiler compiler;
  private final Scope scope;

  /** The filters read the table's row as source 0. */
  Bounds(List<Expression> filters, ExpressionCompiler compiler, Scope scope) {
    this.filters = filters;
    this.compiler = compiler;
    this.scope = scope;
  }

  Reach of(List<Expression> key) {
    List<byte[]> prefixes = List.of(Bytes.EMPTY);
    List<Span> known = null;
    int fixed = 0;
    for (Expression part : key) {
      List<Span> spans = allOf(filters, part);
      if (spans.equals(ANYTHING)) {
        break;
      }
      if ((long) spans.size() * prefixes.size() > MOST_SPANS) {
        spans = List.of(new Span(spans.get(0).from(), spans.get(spans.size() - 1).to(), false));
      }
      known = new ArrayList<>();
      for (byte[] prefix : prefixes) {
        for (Span span : spans) {
          known.add(span.under(prefix));
        }
      }
      if (!spans.stream().allMatch(Span::point)) {
        break;
      }
      prefixes = known.stream().map(Span::from).toList();
      fixed++;
    }
    return new Reach(fixed, known);
  }

  private List<Span> allOf(List<Expression> conditions, Expression part) {
    List<Span> spans = ANYTHING;
    for (Expression condition : conditions) {
      spans = Span.intersection(spans, allowedBy(condition, part));
    }
    return spans;
  }

  private List<Span> allowedBy(Expression condition, Expression part) {
    if (!(condition instanceof Expression.Call call)) {
      return ANYTHING;
    }
    List<Expression> arguments = call.arguments();
    List<Span> spans = new ArrayList<>();
    switch (call.function()) {
      case AND -> spans.addAll(allOf(arguments, part));
      case OR -> arguments.forEach(each -> spans.addAll(allowedBy(each, part)));
      case IS_NULL -> spans.addAll(arguments.get(0).equals(part) ? List.of(NULLS) : ANYTHING);
      case IN -> {
        for (Expression candidate : arguments.subList(1, arguments.size())) {
          spans.addAll(compared(Builtin.EQUAL, arguments.get(0), candidate, part));
        }
      }
      default ->
          spans.addAll(
              COMPARISONS.contains(call.function())
                  ? compared(call.function(), arguments.get(0), arguments.get(1), part)
                  : ANYTHING);
    }
    return Span.union(spans);
  }

  private List<Span> compared(
      Builtin operator, Expression left, Expression right, Expression part) {
    boolean partIsLeft = left.equals(part);
    Expression other = partIsLeft ? right : left;
    if (!(partIsLeft || right.equals(part)) || !isKnownAtOnce(other)) {
      return ANYTHING;
    }
    ByteWriter value = new ByteWriter();
    if (!compiler.key(List.of(other)).write(scope, value)) {
      return List.of();
    }
    Span equal = Span.point(value.toBytes());
    if (operator == Builtin.EQUAL) {
      return List.of(equal);
    }
    boolean strict = operator == Builtin.LESS || operator == Builtin.GREATER;
    boolean below = (operator == Builtin.LESS || operator == Builtin.LESS_OR_EQUAL) == partIsLeft;
    return List.of(
        below
            ? new Span(VALUES.from(), strict ? equal.from() : equal.to(), false)
            : new Span(strict ? equal.to() : equal.from(), VALUES.to(), false));
  }

  /** A subquery's value is not: all ranges are opened together, before it has run. */
  private static boolean isKnownAtOnce(Expression value) {
    return Expressions.sources(value).isEmpty()
        && !SearchTerms.isRandom(value)
        && !Expressions.any(value, Expression.Slot.class::isInstance);
  }

  private static Span nulls() {
    ByteWriter key = new ByteWriter();
    KeyCodec.writeNull(key);
    return Span.point(key.toBytes());
  }
}
