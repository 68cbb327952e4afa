package dev.millrace.planner.function;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expression.Constant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which types become which, by themselves or when asked. */
final class Conversions {
  private Conversions() {}

  static boolean isUntypedNull(Expression value) {
    return value.equals(Functions.NULL);
  }

  static boolean isWhole(Type type) {
    return type == Type.INTEGER || type == Type.LONG;
  }

  static boolean isTime(Type type) {
    return type == Type.TIMESTAMP || type == Type.INTERVAL;
  }

  static @Nullable Type common(Type first, Type second) {
    if (first == second) {
      return first;
    }
    if (first.isNumber() && second.isNumber()) {
      return first == Type.FLOAT || second == Type.FLOAT ? Type.FLOAT : Type.LONG;
    }
    return null;
  }

  /** The value as the type, which the caller has found that it can become. */
  static Expression to(Expression value, Type type) {
    if (value.type() == type) {
      return value;
    }
    if (value instanceof Constant constant) {
      String text = constant.text();
      if (text == null && type != Type.STRING) {
        return Constant.nullOf(type);
      }
      if (text != null && isWhole(value.type()) && type.isNumber()) {
        long number = Long.parseLong(text);
        if (type == Type.FLOAT) {
          return Constant.of((double) number);
        }
        if (type == Type.LONG || number == (int) number) {
          return Constant.of(type, number);
        }
      }
    }
    return cast(value, type);
  }

  /** As {@link #to}, but an INTEGER stays as it is where a LONG is taken. */
  static Expression toFormOf(Expression value, Type type) {
    return value.type() == Type.INTEGER && type == Type.LONG ? value : to(value, type);
  }

  static Expression explicit(Expression value, Type type) {
    if (isUntypedNull(value)) {
      // A bare NULL of type STRING would still pass for any type.
      return type == Type.STRING ? cast(value, type) : to(value, type);
    }
    if (!converts(value.type(), type)) {
      throw TypingException.mismatch(
          0,
          withArticle(value.type()) + " cannot be converted to " + type,
          advice(value.type(), type));
    }
    return to(value, type);
  }

  static Expression assigned(Expression value, Type type, String target, int argument) {
    Type from = value.type();
    if (from == type || isUntypedNull(value) || (isWhole(from) && type.isNumber())) {
      return to(value, type);
    }
    throw TypingException.mismatch(
        argument,
        target + " takes " + withArticle(type) + ", but this is " + withArticle(from),
        advice(from, type));
  }

  /** How to make one type of another, if there is a way. */
  static @Nullable String advice(Type from, Type to) {
    if ((isTime(from) && to.isNumber()) || (from.isNumber() && isTime(to))) {
      return "between time and numbers, name a unit: TO_" + to + "(..., 'seconds')";
    }
    if (!converts(from, to)) {
      return null;
    }
    return "convert it with " + (to == Type.BLOB ? "CAST(... AS BLOB)" : "TO_" + to + "(...)");
  }

  /** How to bring two types together. Text is usually the one that stands for something else. */
  static @Nullable String adviceToMatch(Type first, Type second) {
    boolean convertFirst = first == Type.STRING || (first.isNumber() && isTime(second));
    Type from = convertFirst ? first : second;
    Type to = convertFirst ? second : first;
    String advice = advice(from, to);
    return advice == null ? null : advice.replace("convert it", "convert the " + from);
  }

  static String withArticle(Type type) {
    return (type == Type.INTEGER || type == Type.INTERVAL ? "an " : "a ") + type;
  }

  private static boolean converts(Type from, Type to) {
    return from == to
        || from == Type.STRING
        || to == Type.STRING
        || ((from.isNumber() || from == Type.BOOLEAN) && (to.isNumber() || to == Type.BOOLEAN));
  }

  private static Expression cast(Expression value, Type type) {
    return new Expression.Call(Builtin.CAST, List.of(value), type);
  }
}
