package dev.millrace.planner.function;

import static dev.millrace.model.Type.BOOLEAN;
import static dev.millrace.model.Type.FLOAT;
import static dev.millrace.model.Type.INTEGER;
import static dev.millrace.model.Type.INTERVAL;
import static dev.millrace.model.Type.LONG;
import static dev.millrace.model.Type.STRING;
import static dev.millrace.model.Type.TIMESTAMP;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expression.Call;
import dev.millrace.model.text.JsonPath;
import dev.millrace.model.text.TimestampFormat;
import dev.millrace.model.text.Unit;
import dev.millrace.model.text.XmlPaths;
import dev.millrace.model.text.Zones;
import dev.millrace.planner.function.Signature.Parameter;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** The built-in scalar functions, by their names in upper case. */
final class Scalars {
  private static final Parameter TEXT = Parameter.of("text", STRING);
  private static final Parameter REGEX = Parameter.parsed("pattern", Regexes::parse);
  private static final Map<String, Function<Arguments, Expression>> RULES = new HashMap<>();

  static {
    addGeneral();
    addNumbers();
    addText();
    addTime();
    for (Type type : EnumSet.complementOf(EnumSet.of(Type.BLOB))) {
      RULES.put("TO_" + type, arguments -> conversion(arguments, type));
    }
    Map.of("CEILING", "CEIL", "SUBSTRING", "SUBSTR", "POW", "POWER")
        .forEach((synonym, name) -> RULES.put(synonym, rule(name)));
  }

  private Scalars() {}

  static Set<String> names() {
    return Collections.unmodifiableSet(RULES.keySet());
  }

  static Expression type(Arguments arguments) {
    return rule(arguments.name()).apply(arguments);
  }

  private static Function<Arguments, Expression> rule(String name) {
    return Objects.requireNonNull(RULES.get(name), name);
  }

  private static void addGeneral() {
    add(Builtin.NOW, TIMESTAMP);
    add(Builtin.RANDOM, FLOAT);
    for (Builtin function : List.of(Builtin.COALESCE, Builtin.GREATEST, Builtin.LEAST)) {
      RULES.put(
          function.name(),
          arguments -> {
            arguments.count(1, Arguments.ANY_NUMBER, "value, ...");
            return new Call(function, arguments.alike(), arguments.commonType());
          });
    }
    RULES.put("NULLIF", Scalars::nullIf);
  }

  private static void addNumbers() {
    Parameter number = Parameter.of("number", FLOAT);
    for (Builtin function : EnumSet.range(Builtin.SQRT, Builtin.RADIANS)) {
      add(function, FLOAT, number);
    }
    add(Builtin.ATAN2, FLOAT, Parameter.of("y", FLOAT), Parameter.of("x", FLOAT));
    add(Builtin.POWER, FLOAT, number, Parameter.of("exponent", FLOAT));
    for (Builtin function : EnumSet.range(Builtin.BITAND, Builtin.BITXOR)) {
      add(function, LONG, Parameter.of("a", LONG), Parameter.of("b", LONG));
    }
    for (Builtin function : List.of(Builtin.ABS, Builtin.SIGN, Builtin.CEIL, Builtin.FLOOR)) {
      RULES.put(function.name(), arguments -> ofOneNumber(function, arguments));
    }
    RULES.put("ROUND", Scalars::round);
    RULES.put(
        "MOD",
        arguments -> {
          arguments.count(2, 2, "dividend, divisor");
          return Arithmetic.type(Builtin.MOD, arguments.get(0), arguments.get(1));
        });
    RULES.put(
        "PI",
        arguments -> {
          arguments.count(0, 0, "");
          return Expression.Constant.of(Math.PI);
        });
  }

  private static void addText() {
    Parameter part = Parameter.of("part", STRING);
    Parameter length = Parameter.of("length", LONG);
    Parameter replacement = Parameter.of("replacement", STRING);
    add(Builtin.LOWER, STRING, TEXT);
    add(Builtin.UPPER, STRING, TEXT);
    for (Builtin function : EnumSet.range(Builtin.TRIM, Builtin.RTRIM)) {
      add(function, STRING, TEXT, Parameter.of("characters", STRING).optional());
    }
    add(Builtin.LEFT, STRING, TEXT, length);
    add(Builtin.RIGHT, STRING, TEXT, length);
    add(Builtin.SUBSTR, STRING, TEXT, Parameter.of("from", LONG), length.optional());
    add(Builtin.INSTR, INTEGER, TEXT, part);
    add(Builtin.REPLACE, STRING, TEXT, part, replacement);
    add(
        Builtin.SPLIT_PART,
        STRING,
        TEXT,
        Parameter.of("separator", STRING),
        Parameter.of("n", LONG));
    add(Builtin.CHR, STRING, Parameter.of("code point", LONG));
    add(Builtin.ASCII, INTEGER, TEXT);
    add(Builtin.REGEXP_LIKE, BOOLEAN, TEXT, REGEX);
    add(Builtin.REGEXP_REPLACE, STRING, TEXT, REGEX, replacement);
    add(Builtin.JSON_VALUE, STRING, TEXT, Parameter.parsed("path", JsonPath::parse));
    add(Builtin.XML_VALUE, STRING, TEXT, Parameter.parsed("xpath", XmlPaths::parse));
    RULES.put("REGEXP_EXTRACT", Scalars::regexpExtract);
    RULES.put(
        "LENGTH",
        arguments -> {
          arguments.count(1, 1, "text");
          Type type = arguments.get(0).type() == Type.BLOB ? Type.BLOB : STRING;
          return new Call(Builtin.LENGTH, List.of(arguments.as(0, type)), INTEGER);
        });
    RULES.put(
        "CONCAT",
        arguments -> {
          arguments.count(1, Arguments.ANY_NUMBER, "value, ...");
          return new Call(
              Builtin.CONCAT,
              arguments.values().stream().map(value -> Conversions.to(value, STRING)).toList(),
              STRING);
        });
  }

  private static void addTime() {
    Parameter time = Parameter.of("timestamp", TIMESTAMP);
    Parameter zone = Parameter.parsed("zone", Zones::parse).optional();
    for (Builtin function : EnumSet.range(Builtin.YEAR, Builtin.SECOND)) {
      add(function, INTEGER, time, zone);
    }
    add(Builtin.DATEFLOOR, TIMESTAMP, Parameter.parsed("unit", Unit::parseCalendar), time, zone);
  }

  private static void add(Builtin function, Type returns, Parameter... parameters) {
    RULES.put(function.name(), new Signature(function, returns, List.of(parameters))::type);
  }

  private static Expression nullIf(Arguments arguments) {
    arguments.count(2, 2, "value, unwanted");
    List<Expression> alike = arguments.alike();
    return new Call(Builtin.NULLIF, alike, alike.get(0).type());
  }

  private static Expression ofOneNumber(Builtin function, Arguments arguments) {
    arguments.count(1, 1, "number");
    boolean rounds = function == Builtin.CEIL || function == Builtin.FLOOR;
    Expression value = rounds ? arguments.numberOr(0) : arguments.numberOr(0, INTERVAL);
    if (rounds && value.type() != FLOAT) {
      return Conversions.to(value, LONG);
    }
    return new Call(function, List.of(value), function == Builtin.SIGN ? INTEGER : widened(value));
  }

  private static Expression round(Arguments arguments) {
    arguments.count(1, 2, "number [, digits]");
    Expression value = arguments.numberOr(0);
    Expression digits =
        arguments.size() == 2 ? arguments.as(1, LONG) : Expression.Constant.of(INTEGER, 0);
    return new Call(Builtin.ROUND, List.of(value, digits), widened(value));
  }

  private static Expression regexpExtract(Arguments arguments) {
    List<Parameter> parameters = List.of(TEXT, REGEX, Parameter.of("group", LONG).optional());
    Expression call = new Signature(Builtin.REGEXP_EXTRACT, STRING, parameters).type(arguments);
    String pattern = arguments.constantText(1);
    String group = arguments.size() == 3 ? arguments.constantText(2) : null;
    if (pattern != null && group != null) {
      int groups = Regexes.parse(pattern).groupCount();
      if (Long.parseLong(group) < 0 || Long.parseLong(group) > groups) {
        throw arguments.bad(
            2,
            "the pattern has no group " + group,
            "write a number from 0, the whole match, to " + groups);
      }
    }
    return call;
  }

  private static Expression conversion(Arguments arguments, Type to) {
    String second = to == STRING ? "pattern" : to == TIMESTAMP ? "pattern or unit" : "unit";
    arguments.count(1, to == BOOLEAN ? 1 : 2, to == BOOLEAN ? "value" : "value [, " + second + "]");
    Expression value = arguments.get(0);
    if (arguments.size() == 1) {
      return Conversions.explicit(value, to);
    }
    if (to == STRING || (to == TIMESTAMP && value.type() == STRING)) {
      Expression subject = arguments.as(0, to == STRING ? TIMESTAMP : STRING);
      return new Call(
          to == STRING ? Builtin.TO_STRING : Builtin.TO_TIMESTAMP,
          List.of(subject, arguments.parsed(1, TimestampFormat::of)),
          to);
    }
    if (Conversions.isTime(to)) {
      return new Call(
          to == TIMESTAMP ? Builtin.TO_TIMESTAMP : Builtin.TO_INTERVAL,
          List.of(arguments.numberOr(0), arguments.parsed(1, Unit::parse)),
          to);
    }
    if (!Conversions.isTime(value.type()) && !Conversions.isUntypedNull(value)) {
      throw arguments.bad(
          1,
          "only a TIMESTAMP or an INTERVAL is converted with a unit, not "
              + Conversions.withArticle(value.type()),
          "leave the unit out");
    }
    List<Expression> typed =
        List.of(
            arguments.as(0, value.type() == INTERVAL ? INTERVAL : TIMESTAMP),
            arguments.parsed(1, Unit::parse));
    return to == FLOAT
        ? new Call(Builtin.TO_FLOAT, typed, FLOAT)
        : Conversions.to(new Call(Builtin.TO_LONG, typed, LONG), to);
  }

  private static Type widened(Expression value) {
    return value.type() == INTEGER ? LONG : value.type();
  }
}
