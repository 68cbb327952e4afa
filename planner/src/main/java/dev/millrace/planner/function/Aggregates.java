package dev.millrace.planner.function;

import dev.millrace.model.Type;
import dev.millrace.model.expression.AggregateCall;
import dev.millrace.model.expression.AggregateFunction;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.function.AggregatePlugIn;
import dev.millrace.model.plugin.PlugIns;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Types the aggregates, by their names in upper case. */
final class Aggregates {
  private static final long MOST_COUNTERS = 100_000;
  private static final Map<String, AggregateFunction> BY_NAME = byName();
  private static final Set<String> NAMES =
      BY_NAME.keySet().stream()
          .filter(name -> !name.equals("FIRST") && !name.equals("LAST"))
          .collect(Collectors.toUnmodifiableSet());

  private Aggregates() {}

  static Set<String> names() {
    return NAMES;
  }

  static AggregateCall type(Arguments arguments, boolean distinct, @Nullable Expression filter) {
    AggregateFunction function = BY_NAME.get(arguments.name());
    if (distinct && arguments.size() == 0) {
      throw arguments.bad(
          TypingException.WHOLE, "DISTINCT needs a value", "name the column whose values count");
    }
    if (distinct && (function == AggregateFunction.FIRST || function == AggregateFunction.LAST)) {
      throw arguments.bad(
          TypingException.WHOLE,
          function + " counts rows, so it takes no DISTINCT",
          "leave it out");
    }
    if (distinct && function != null && function.name().startsWith("APPROX_")) {
      throw arguments.bad(
          TypingException.WHOLE,
          function + " takes no DISTINCT, which would remember every value",
          "leave it out");
    }
    if (function != null) {
      List<Expression> typed = arguments(function, arguments);
      return new AggregateCall(function, null, typed, distinct, filter, result(function, typed));
    }
    AggregatePlugIn plugIn = PlugIns.installed().find(AggregatePlugIn.class, arguments.name());
    if (plugIn == null) {
      throw Functions.unknown(arguments.name());
    }
    return new AggregateCall(
        AggregateFunction.PLUG_IN,
        plugIn.name(),
        arguments.as(plugIn.parameters()),
        distinct,
        filter,
        plugIn.returns());
  }

  private static List<Expression> arguments(AggregateFunction function, Arguments given) {
    return switch (function) {
      case COUNT -> {
        given.count(0, 1, "*) or COUNT(value");
        yield given.values();
      }
      case SUM, AVG -> {
        given.count(1, 1, "number");
        yield List.of(given.numberOr(0, Type.INTERVAL));
      }
      case MIN, MAX -> {
        given.count(1, 1, "value");
        yield given.values();
      }
      case FIRST, LAST -> {
        given.count(1, 2, "value [, offset]");
        yield List.of(given.get(0), offset(given));
      }
      case MEDIAN -> {
        given.count(1, 1, "number");
        yield List.of(given.numberOr(0, Type.INTERVAL, Type.TIMESTAMP));
      }
      case PERCENTILE -> {
        given.count(2, 2, "number, fraction");
        yield List.of(given.numberOr(0, Type.INTERVAL, Type.TIMESTAMP), fraction(given));
      }
      case STDDEV_SAMP, STDDEV_POP, VAR_SAMP, VAR_POP -> {
        given.count(1, 1, "number");
        yield List.of(given.numberOr(0));
      }
      case COVAR_SAMP, COVAR_POP, CORR, REGR_SLOPE, REGR_INTERCEPT, WEIGHTED_AVG -> {
        given.count(2, 2, function == AggregateFunction.WEIGHTED_AVG ? "number, weight" : "y, x");
        yield List.of(given.numberOr(0), given.numberOr(1));
      }
      case MIN_BY, MAX_BY -> {
        given.count(2, 2, "value, by");
        yield given.values();
      }
      case STRING_AGG -> {
        given.count(2, 2, "value, separator");
        yield List.of(Conversions.to(given.get(0), Type.STRING), separator(given));
      }
      case APPROX_COUNT_DISTINCT -> {
        given.count(1, 1, "value");
        yield given.values();
      }
      case APPROX_PERCENTILE -> {
        given.count(2, 2, "number, fraction");
        yield List.of(given.numberOr(0, Type.INTERVAL), fraction(given));
      }
      case APPROX_TOP_K -> {
        given.count(2, 3, "value, k [, counters]");
        long shown = size(given, 1, "k", 1, MOST_COUNTERS / 10);
        long counters =
            given.size() == 3
                ? size(given, 2, "counters", shown, MOST_COUNTERS)
                : Math.max(1000, 10 * shown);
        yield List.of(
            given.get(0),
            Expression.Constant.of(Type.LONG, shown),
            Expression.Constant.of(Type.LONG, counters));
      }
      case PLUG_IN, DEFINED -> throw new IllegalArgumentException(function + " has its own name");
    };
  }

  private static Type result(AggregateFunction function, List<Expression> arguments) {
    Type first = arguments.isEmpty() ? Type.LONG : arguments.get(0).type();
    return switch (function) {
      case COUNT, APPROX_COUNT_DISTINCT -> Type.LONG;
      case APPROX_TOP_K -> Type.STRING;
      case SUM -> first == Type.INTEGER ? Type.LONG : first;
      case MIN, MAX, FIRST, LAST, MIN_BY, MAX_BY, STRING_AGG -> first;
      default -> first.isNumber() ? Type.FLOAT : first;
    };
  }

  private static Expression offset(Arguments given) {
    if (given.size() == 1) {
      return Expression.Constant.of(Type.INTEGER, 0);
    }
    Expression offset = given.as(1, Type.INTEGER);
    String text = offset instanceof Expression.Constant constant ? constant.text() : null;
    if (text == null || Long.parseLong(text) < 0) {
      throw given.bad(
          1,
          "the offset of " + given.name() + " must be a constant INTEGER that is not negative",
          "count rows from 0");
    }
    return offset;
  }

  private static Expression fraction(Arguments given) {
    Expression fraction = given.as(1, Type.FLOAT);
    String text = given.constantText(1);
    if (text == null || Double.parseDouble(text) < 0 || Double.parseDouble(text) > 1) {
      throw given.bad(
          1,
          "the fraction of " + given.name() + " must be a constant from 0 to 1",
          "write 0.95 for the 95th percentile");
    }
    return fraction;
  }

  private static long size(Arguments given, int index, String parameter, long least, long most) {
    String text =
        given.as(index, Type.LONG) instanceof Expression.Constant constant ? constant.text() : null;
    if (text == null || Long.parseLong(text) < least || Long.parseLong(text) > most) {
      throw given.bad(
          index,
          "%s of %s must be a constant from %d to %d"
              .formatted(parameter, given.name(), least, most),
          "write APPROX_TOP_K(page, 10) for the ten most frequent pages");
    }
    return Long.parseLong(text);
  }

  private static Expression separator(Arguments given) {
    Expression separator = given.as(1, Type.STRING);
    if (given.constantText(1) == null) {
      throw given.bad(
          1, "the separator of STRING_AGG must be a constant", "write a string such as ', '");
    }
    return separator;
  }

  private static Map<String, AggregateFunction> byName() {
    Map<String, AggregateFunction> names = new HashMap<>();
    for (AggregateFunction function :
        EnumSet.complementOf(EnumSet.of(AggregateFunction.PLUG_IN, AggregateFunction.DEFINED))) {
      names.put(function.name(), function);
    }
    names.put("STDDEV", AggregateFunction.STDDEV_SAMP);
    names.put("STDDEVIATION", AggregateFunction.STDDEV_SAMP);
    names.put("VARIANCE", AggregateFunction.VAR_SAMP);
    return Map.copyOf(names);
  }
}
