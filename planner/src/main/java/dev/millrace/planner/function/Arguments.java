package dev.millrace.planner.function;

import static dev.millrace.planner.function.Conversions.isUntypedNull;
import static dev.millrace.planner.function.Conversions.withArticle;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.text.MalformedTextException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, and the checks that calls have in common. */
record Arguments(String name, List<Expression> values) {
  static final int ANY_NUMBER = Integer.MAX_VALUE;

  int size() {
    return values.size();
  }

  Expression get(int index) {
    return values.get(index);
  }

  /** Refuses too few or too many. */
  void count(int fewest, int most, String parameters) {
    if (size() >= fewest && size() <= most) {
      return;
    }
    String wanted =
        most == ANY_NUMBER
            ? "at least " + fewest
            : fewest == most ? Integer.toString(most) : fewest + " or " + most;
    boolean one = (most == ANY_NUMBER ? fewest : most) == 1;
    throw new TypingException(
        "argument-count",
        TypingException.WHOLE,
        name + " takes " + wanted + (one ? " argument" : " arguments") + ", not " + size(),
        "write " + name + "(" + parameters + ")");
  }

  /** All of them, as the parameters of a user's function. */
  List<Expression> as(List<Type> parameters) {
    count(
        parameters.size(),
        parameters.size(),
        String.join(", ", parameters.stream().map(Type::name).toList()));
    List<Expression> converted = new ArrayList<>();
    for (int i = 0; i < size(); i++) {
      converted.add(Conversions.assigned(get(i), parameters.get(i), describe(i), i));
    }
    return converted;
  }

  /** One of them as a type. An INTEGER stays as it is where a LONG is taken. */
  Expression as(int index, Type type) {
    return get(index).type() == Type.INTEGER && type == Type.LONG
        ? get(index)
        : Conversions.assigned(get(index), type, describe(index), index);
  }

  /** One that is a number, or of one of the other types. */
  Expression numberOr(int index, Type... others) {
    Expression value = get(index);
    if (isUntypedNull(value)) {
      return Conversions.to(value, Type.LONG);
    }
    if (value.type().isNumber() || List.of(others).contains(value.type())) {
      return value;
    }
    StringBuilder wanted = new StringBuilder("a number");
    for (Type other : others) {
      wanted.append(" or ").append(withArticle(other));
    }
    throw TypingException.mismatch(
        index,
        describe(index) + " takes " + wanted + ", but this is " + withArticle(value.type()),
        Conversions.advice(value.type(), Type.FLOAT));
  }

  /** A STRING that the function has to parse. If it is a constant, it is parsed now. */
  Expression parsed(int index, Consumer<String> parser) {
    Expression value = as(index, Type.STRING);
    String text = constantText(index);
    if (text != null) {
      try {
        parser.accept(text);
      } catch (MalformedTextException e) {
        throw bad(index, e.problem(), e.help());
      }
    }
    return value;
  }

  /** The text of an argument that is a constant other than NULL. */
  @Nullable String constantText(int index) {
    return get(index) instanceof Expression.Constant constant ? constant.text() : null;
  }

  /** The type that all of them widen to. Untyped NULLs alone are STRINGs. */
  Type commonType() {
    Type common = null;
    for (int i = 0; i < size(); i++) {
      if (isUntypedNull(get(i))) {
        continue;
      }
      Type type = get(i).type();
      Type before = common == null ? type : common;
      common = Conversions.common(before, type);
      if (common == null) {
        throw TypingException.mismatch(
            i,
            name + " cannot mix " + withArticle(before) + " with " + withArticle(type),
            Conversions.adviceToMatch(before, type));
      }
    }
    return common == null ? Type.STRING : common;
  }

  /** All of them in the form of their common type. */
  List<Expression> alike() {
    Type type = commonType();
    return values.stream().map(value -> Conversions.toFormOf(value, type)).toList();
  }

  TypingException bad(int index, String problem, String help) {
    return new TypingException("bad-argument", index, problem, help);
  }

  private String describe(int index) {
    return size() == 1 ? name : "argument " + (index + 1) + " of " + name;
  }
}
