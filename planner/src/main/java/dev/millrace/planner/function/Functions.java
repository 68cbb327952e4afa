package dev.millrace.planner.function;

import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.function.AggregatePlugIn;
import dev.millrace.model.function.ScalarPlugIn;
import dev.millrace.model.plugin.PlugIns;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Types every operator and call from its typed arguments, and spells out the conversions that it
 * needs. Names ignore case. What makes no sense is a {@link TypingException}.
 */
public final class Functions {
  /** The literal NULL. It takes whatever type is asked of it, and is a STRING if none is. */
  public static final Expression NULL = Expression.Constant.nullOf(Type.STRING);

  private Functions() {}

  /** One of the operators, from AND to CONCAT in {@link Builtin}. */
  public static Expression operator(Builtin operator, List<Expression> operands) {
    return Operators.type(operator, operands);
  }

  /** A plus sign in front of a value. */
  public static Expression unaryPlus(Expression operand) {
    return Operators.signed("+", operand);
  }

  public static Expression between(Expression value, Expression low, Expression high) {
    return Operators.between(value, low, high);
  }

  /** CASE or IF. A problem's argument counts the conditions, then the results, then the default. */
  public static Expression choice(
      List<Expression> conditions, List<Expression> results, @Nullable Expression otherwise) {
    return Operators.choice(conditions, results, otherwise == null ? NULL : otherwise);
  }

  /**
   * CASE on a value. A problem's argument counts the value, then the candidates, then the results,
   * then the default.
   */
  public static Expression simpleCase(
      Expression value,
      List<Expression> candidates,
      List<Expression> results,
      @Nullable Expression otherwise) {
    return Operators.simpleCase(value, candidates, results, otherwise == null ? NULL : otherwise);
  }

  /** CAST. */
  public static Expression cast(Expression value, Type type) {
    return Conversions.explicit(value, type);
  }

  /**
   * A value as INSERT, SET, an assignment or RETURN takes it: widened, or narrowed from LONG to
   * INTEGER.
   *
   * @param target what takes it, such as "column price"
   */
  public static Expression assign(Expression value, Type type, String target) {
    return Conversions.assigned(value, type, target, 0);
  }

  /** A BOOLEAN for a clause such as "WHERE". */
  public static Expression condition(Expression value, String clause) {
    return Operators.condition(value, clause, 0);
  }

  /** The type that both widen to, if there is one. */
  public static @Nullable Type commonType(Type first, Type second) {
    return Conversions.common(first, second);
  }

  /** Whether it is a built-in scalar function or a scalar plug-in. */
  public static boolean isScalar(String name) {
    return Scalars.names().contains(fold(name))
        || (!Aggregates.names().contains(fold(name))
            && PlugIns.installed().find(ScalarPlugIn.class, name) != null);
  }

  /** Whether it is a built-in aggregate, FIRST and LAST aside, or an aggregate plug-in. */
  public static boolean isAggregate(String name) {
    return Aggregates.names().contains(fold(name))
        || (!Scalars.names().contains(fold(name))
            && PlugIns.installed().find(AggregatePlugIn.class, name) != null);
  }

  /** A call of what {@link #isScalar}. */
  public static Expression scalar(String name, List<Expression> arguments) {
    if (Scalars.names().contains(fold(name))) {
      return Scalars.type(new Arguments(fold(name), arguments));
    }
    ScalarPlugIn plugIn = PlugIns.installed().find(ScalarPlugIn.class, name);
    if (plugIn == null) {
      throw unknown(name);
    }
    return userCall(plugIn.name(), plugIn.parameters(), plugIn.returns(), arguments);
  }

  /** A call of a CREATE FUNCTION, by the name that it was declared with. */
  public static Expression userCall(
      String name, List<Type> parameters, Type returns, List<Expression> arguments) {
    return new Expression.UserCall(name, new Arguments(name, arguments).as(parameters), returns);
  }

  /** A call of what {@link #isAggregate}, or of FIRST or LAST. {@code COUNT(*)} has no argument. */
  public static AggregateCall aggregate(
      String name, List<Expression> arguments, boolean distinct, @Nullable Expression filter) {
    Expression condition =
        filter == null ? null : Operators.condition(filter, "FILTER", TypingException.WHOLE);
    return Aggregates.type(new Arguments(fold(name), arguments), distinct, condition);
  }

  /** The names of all scalar functions and aggregates, for suggestions. */
  public static List<String> names() {
    List<String> names = new ArrayList<>(Scalars.names());
    names.addAll(Aggregates.names());
    names.addAll(PlugIns.installed().names());
    return names.stream().sorted().toList();
  }

  /** The problem with a name that nothing has. Its help tells of plug-ins that failed to load. */
  public static TypingException unknown(String name) {
    PlugIns plugIns = PlugIns.installed();
    String help =
        plugIns.problems().isEmpty()
            ? "define it with CREATE FUNCTION, or put its jar in the plug-in folder"
            : "some plug-ins in "
                + plugIns.folder()
                + " did not load: "
                + String.join("; ", plugIns.problems());
    return new TypingException(
        "unknown-function", TypingException.WHOLE, "there is no function " + name, help);
  }

  private static String fold(String name) {
    return name.toUpperCase(Locale.ROOT);
  }
}
