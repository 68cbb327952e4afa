package dev.millrace.planner.stage;

import dev.millrace.model.Schema;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Follows a value from the rows that an operator reads into the rows that it makes. */
final class Provenance {
  private Provenance() {}

  /** The expression without a widening to LONG around it, which changes no key. */
  static Expression plain(Expression expression) {
    return expression instanceof Expression.Call call
            && call.function() == Builtin.CAST
            && call.type() == Type.LONG
            && call.arguments().get(0).type() == Type.INTEGER
        ? call.arguments().get(0)
        : expression;
  }

  /** The types that hash alike have one form. */
  static List<Type> forms(List<Expression> key) {
    return key.stream().map(part -> part.type() == Type.INTEGER ? Type.LONG : part.type()).toList();
  }

  static Expression field(Schema schema, int column) {
    return new Expression.Field(0, column, schema.column(column).type());
  }

  static List<Expression> fields(Schema schema) {
    return IntStream.range(0, schema.size()).mapToObj(column -> field(schema, column)).toList();
  }

  /** The one source that a pure expression reads; -1 if it reads none or more, or is not pure. */
  static int soleSource(Expression expression) {
    var sources = Expressions.sources(expression);
    return sources.cardinality() == 1 && Expressions.isPure(expression)
        ? sources.nextSetBit(0)
        : -1;
  }

  /** The expressions over a row of these items that give one of the values. */
  static Set<Expression> through(List<Expression> items, Collection<Expression> values) {
    Set<Expression> found = new LinkedHashSet<>();
    for (Expression value : values) {
      for (int column = 0; column < items.size(); column++) {
        if (plain(items.get(column)).equals(value)) {
          found.add(new Expression.Field(0, column, items.get(column).type()));
        }
      }
      Expression rebuilt = rebuild(value, items);
      if (rebuilt != null) {
        found.add(rebuilt);
      }
    }
    return found;
  }

  static Set<Expression> common(Set<Expression> some, Set<Expression> others) {
    Set<Expression> common = new LinkedHashSet<>(some);
    common.retainAll(others);
    return common;
  }

  private static @Nullable Expression rebuild(Expression value, List<Expression> items) {
    if (value instanceof Expression.Constant) {
      return value;
    }
    int column = items.indexOf(value);
    if (column >= 0) {
      return new Expression.Field(0, column, value.type());
    }
    List<Expression> children = new ArrayList<>();
    for (Expression child : value.children()) {
      Expression rebuilt = rebuild(child, items);
      if (rebuilt == null) {
        return null;
      }
      children.add(rebuilt);
    }
    return children.isEmpty() ? null : value.withChildren(children);
  }
}
