package dev.millrace.model.expression;

import dev.millrace.model.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Searching and rewriting expression trees. */
public final class Expressions {
  private Expressions() {}

  /** Whether the expression or anything inside it passes the test. */
  public static boolean any(Expression expression, Predicate<Expression> test) {
    if (test.test(expression)) {
      return true;
    }
    for (Expression child : expression.children()) {
      if (any(child, test)) {
        return true;
      }
    }
    return false;
  }

  /** Rebuilds the tree from the leaves up, passing each node through the rule. */
  public static Expression rewrite(Expression expression, UnaryOperator<Expression> rule) {
    List<Expression> children = new ArrayList<>();
    for (Expression child : expression.children()) {
      children.add(rewrite(child, rule));
    }
    return rule.apply(children.isEmpty() ? expression : expression.withChildren(children));
  }

  /** The sources whose rows the expression reads. */
  public static BitSet sources(Expression expression) {
    BitSet sources = new BitSet();
    if (expression instanceof Expression.Field field) {
      sources.set(field.source());
    } else if (expression instanceof Expression.RowTime time) {
      sources.set(time.source());
    }
    expression.children().forEach(child -> sources.or(sources(child)));
    return sources;
  }

  /** An expression over one source, made to read that row as the given source. */
  public static Expression onSource(Expression expression, int source) {
    return rewrite(
        expression,
        node -> {
          if (node instanceof Expression.Field field) {
            return new Expression.Field(source, field.column(), field.type());
          }
          return node instanceof Expression.RowTime ? new Expression.RowTime(source) : node;
        });
  }

  /** Whether the value depends on its sources' rows alone, wherever and whenever it is computed. */
  public static boolean isPure(Expression expression) {
    return !any(
        expression,
        node ->
            node instanceof Expression.Slot
                || node instanceof Expression.UserCall
                || (node instanceof Expression.Call call
                    && (call.function() == Builtin.NOW || call.function() == Builtin.RANDOM)));
  }

  /** The operands of a condition's ANDs; none for no condition. */
  public static List<Expression> conjuncts(@Nullable Expression condition) {
    if (condition == null) {
      return List.of();
    }
    if (condition instanceof Expression.Call call && call.function() == Builtin.AND) {
      return call.arguments().stream().flatMap(part -> conjuncts(part).stream()).toList();
    }
    return List.of(condition);
  }

  /** The reverse of {@link #conjuncts}. */
  public static @Nullable Expression allOf(List<Expression> conjuncts) {
    if (conjuncts.size() > 1) {
      return new Expression.Call(Builtin.AND, conjuncts, Type.BOOLEAN);
    }
    return conjuncts.isEmpty() ? null : conjuncts.get(0);
  }

  public static List<Type> types(List<Expression> expressions) {
    return expressions.stream().map(Expression::type).toList();
  }
}
