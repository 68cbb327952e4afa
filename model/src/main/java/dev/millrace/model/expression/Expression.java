package dev.millrace.model.expression;

import dev.millrace.model.Type;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A typed expression. Equal expressions are equal records. */
public sealed interface Expression {
  Type type();

  <R> R accept(Visitor<R> visitor);

  /** The expressions directly inside this one. */
  default List<Expression> children() {
    return List.of();
  }

  /** This expression over other {@link #children()}. */
  default Expression withChildren(List<Expression> children) {
    return this;
  }

  /** One method for each kind of expression. */
  interface Visitor<R> {
    R constant(Constant constant);

    R field(Field field);

    R slot(Slot slot);

    R rowTime(RowTime rowTime);

    R call(Call call);

    R userCall(UserCall call);

    R choice(Choice choice);
  }

  /**
   * A constant.
   *
   * @param text null for NULL; a STRING as it is; a FLOAT as Java prints it; a BLOB in base64; any
   *     other type as the decimal of its 64 bits (0 or 1, microseconds)
   */
  record Constant(Type type, @Nullable String text) implements Expression {
    public static final Constant TRUE = of(Type.BOOLEAN, 1);
    public static final Constant FALSE = of(Type.BOOLEAN, 0);

    public static Constant nullOf(Type type) {
      return new Constant(type, null);
    }

    public static Constant of(Type type, long value) {
      return new Constant(type, Long.toString(value));
    }

    public static Constant of(double value) {
      return new Constant(Type.FLOAT, Double.toString(value));
    }

    public static Constant of(String value) {
      return new Constant(Type.STRING, value);
    }

    /** The constant of a value as {@code Row.boxed} holds it. */
    public static Constant ofBoxed(Type type, Object value) {
      return switch (type) {
        case BOOLEAN -> (Boolean) value ? TRUE : FALSE;
        case BLOB -> new Constant(type, Base64.getEncoder().encodeToString((byte[]) value));
        default -> new Constant(type, value.toString());
      };
    }

    /** The value as {@code Row.boxed} holds it. */
    public @Nullable Object boxed() {
      if (text == null) {
        return null;
      }
      return switch (type) {
        case BOOLEAN -> Long.parseLong(text) != 0;
        case INTEGER, LONG, TIMESTAMP, INTERVAL -> Long.parseLong(text);
        case FLOAT -> Double.parseDouble(text);
        case STRING -> text;
        case BLOB -> Base64.getDecoder().decode(text);
      };
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.constant(this);
    }
  }

  /** A column of the row of a source, counted in FROM order. NULL if that source has no row. */
  record Field(int source, int column, Type type) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.field(this);
    }
  }

  /** A value that the operator has worked out and put where its expressions can read it. */
  record Slot(Area area, int index, Type type) implements Expression {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.slot(this);
    }
  }

  /** The kinds of {@link Slot}. */
  enum Area {
    /** The GROUP BY values of the current group. */
    KEY,
    /** The aggregates of the current group. */
    AGGREGATE,
    /** The operator's PREV, FIRST and LAST values for the current row. */
    LOOKUP,
    /** The operator's variables and scalar subqueries. */
    CELL,
    /** WINDOW_START at 0, WINDOW_END at 1. */
    SLICE,
    /** The parameters, then the variables, of the function being run. */
    LOCAL
  }

  /** The timestamp of the row of a source. NULL if that source has no row. */
  record RowTime(int source) implements Expression {
    @Override
    public Type type() {
      return Type.TIMESTAMP;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.rowTime(this);
    }
  }

  /** An operator or built-in function, whose arguments have exactly the types that it takes. */
  record Call(Builtin function, List<Expression> arguments, Type type) implements Expression {
    public Call {
      arguments = List.copyOf(arguments);
    }

    @Override
    public List<Expression> children() {
      return arguments;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
      return new Call(function, children, type);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.call(this);
    }
  }

  /** A call of one of the program's {@link UserFunction}s or, if none has the name, a plug-in. */
  record UserCall(String name, List<Expression> arguments, Type type) implements Expression {
    public UserCall {
      arguments = List.copyOf(arguments);
    }

    @Override
    public List<Expression> children() {
      return arguments;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
      return new UserCall(name, children, type);
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.userCall(this);
    }
  }

  /** CASE and IF: the result of the first true condition. All results have one type. */
  record Choice(List<Expression> conditions, List<Expression> results, Expression otherwise)
      implements Expression {
    public Choice {
      conditions = List.copyOf(conditions);
      results = List.copyOf(results);
      if (conditions.size() != results.size()) {
        throw new IllegalArgumentException("each condition needs one result");
      }
    }

    @Override
    public Type type() {
      return otherwise.type();
    }

    @Override
    public List<Expression> children() {
      List<Expression> all = new ArrayList<>(conditions);
      all.addAll(results);
      all.add(otherwise);
      return all;
    }

    @Override
    public Expression withChildren(List<Expression> children) {
      int n = conditions.size();
      return new Choice(children.subList(0, n), children.subList(n, 2 * n), children.get(2 * n));
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.choice(this);
    }
  }
}
