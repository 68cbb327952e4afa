package dev.millrace.engine.expression;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;

/** Picks the node for each operator and built-in function. */
final class Calls {
  private Calls() {}

  /** No text that it makes has more than {@code longest} characters. */
  static Evaluator compile(Expression.Call call, Evaluator[] operands, int longest) {
    Builtin function = call.function();
    Type type = call.type();
    Operation operation = new Operation(nameOf(call), type, operands);
    return switch (function) {
      case AND, OR -> new Logic.Junction(operands, function == Builtin.OR);
      case XOR -> Comparisons.of(Builtin.NOT_EQUAL, operands[0], operands[1]);
      case NOT -> new Logic.Not(operands[0]);
      case IS_NULL -> new Logic.IsNull(operands[0]);
      case CASE -> new Logic.Case(type, operands);
      case COALESCE -> new Logic.Coalesce(type, operands);
      case NULLIF -> new Logic.NullIf(operands[0], operands[1]);
      case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
          Comparisons.of(function, operands[0], operands[1]);
      case IN -> Comparisons.in(operands);
      case BETWEEN -> new Comparisons.Between(operands[0], operands[1], operands[2]);
      case GREATEST -> new Comparisons.Extreme(type, operands, 1);
      case LEAST -> new Comparisons.Extreme(type, operands, -1);
      case NOW -> new Leaves.Now();
      case RANDOM -> new Leaves.Random();
      case CAST -> Casts.compile(operation);
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, MOD, POWER, ATAN2, ROUND, BITAND, BITOR, BITXOR ->
          NumberFunctions.ofTwo(function, operation);
      case NEGATE,
          ABS,
          SIGN,
          CEIL,
          FLOOR,
          SQRT,
          EXP,
          LN,
          LOG10,
          LOG2,
          SIN,
          COS,
          TAN,
          COT,
          ASIN,
          ACOS,
          ATAN,
          SINH,
          COSH,
          TANH,
          DEGREES,
          RADIANS ->
          NumberFunctions.ofOne(function, operation);
      case CONCAT,
          LENGTH,
          LOWER,
          UPPER,
          TRIM,
          LTRIM,
          RTRIM,
          LEFT,
          RIGHT,
          SUBSTR,
          INSTR,
          REPLACE,
          SPLIT_PART,
          CHR,
          ASCII ->
          TextFunctions.compile(function, operation, longest);
      case LIKE, REGEXP_LIKE, REGEXP_EXTRACT, REGEXP_REPLACE ->
          PatternFunctions.compile(function, operation, longest);
      case JSON_VALUE -> JsonValue.compile(operation);
      case XML_VALUE -> XmlValue.compile(operation);
      case YEAR,
          MONTH,
          DAYOFMONTH,
          DAYOFWEEK,
          HOUR,
          MINUTE,
          SECOND,
          DATEFLOOR,
          TO_STRING,
          TO_TIMESTAMP,
          TO_INTERVAL,
          TO_LONG,
          TO_FLOAT ->
          TimeFunctions.compile(function, operation);
    };
  }

  /** What the error stream calls it. */
  private static String nameOf(Expression.Call call) {
    return switch (call.function()) {
      case ADD -> "operator +";
      case SUBTRACT, NEGATE -> "operator -";
      case MULTIPLY -> "operator *";
      case DIVIDE -> "operator /";
      case CAST -> "conversion to " + call.type();
      default -> call.function().name();
    };
  }
}
