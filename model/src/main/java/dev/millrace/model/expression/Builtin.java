package dev.millrace.model.expression;

/**
 * Operators and built-in scalar functions. Stored plans hold these names. An INTEGER may stand
 * wherever a LONG is taken, since they share a form.
 */
public enum Builtin {
  /** Two or more operands. */
  AND,
  /** Two or more operands. */
  OR,
  XOR,
  NOT,
  /** Both operands of a comparison have one type, or are INTEGER and LONG. */
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL,
  IS_NULL,
  /** The value, then the candidates. */
  IN,
  /** A computed value and its bounds. A column between bounds is an AND of two comparisons. */
  BETWEEN,
  /** The value, then each candidate followed by its result, then the default. */
  CASE,
  /** The text, the pattern, and perhaps an escape character. */
  LIKE,
  REGEXP_LIKE,
  NEGATE,
  ADD,
  SUBTRACT,
  /** If one operand is an INTERVAL, it is the first. */
  MULTIPLY,
  DIVIDE,
  MOD,
  POWER,
  /** One or more STRINGs. */
  CONCAT,
  /** From the argument's type to the call's. */
  CAST,
  NOW,
  RANDOM,
  COALESCE,
  NULLIF,
  GREATEST,
  LEAST,
  ABS,
  SIGN,
  CEIL,
  FLOOR,
  ROUND,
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
  ATAN2,
  SINH,
  COSH,
  TANH,
  DEGREES,
  RADIANS,
  BITAND,
  BITOR,
  BITXOR,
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
  ASCII,
  REGEXP_EXTRACT,
  REGEXP_REPLACE,
  JSON_VALUE,
  XML_VALUE,
  YEAR,
  MONTH,
  DAYOFMONTH,
  DAYOFWEEK,
  HOUR,
  MINUTE,
  SECOND,
  DATEFLOOR,
  /** A TIMESTAMP and a pattern. This and the next four are a CAST when they have one argument. */
  TO_STRING,
  /** A STRING and a pattern, or a number and a unit. */
  TO_TIMESTAMP,
  /** A number and a unit. */
  TO_INTERVAL,
  /** A TIMESTAMP or INTERVAL, and a unit. */
  TO_LONG,
  /** A TIMESTAMP or INTERVAL, and a unit. */
  TO_FLOAT;

  /** Whether it only compares values or combines conditions, and so cannot fail. */
  public boolean onlyTests() {
    return switch (this) {
      case AND, OR, XOR, NOT, IS_NULL, IN -> true;
      case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> true;
      default -> false;
    };
  }
}
