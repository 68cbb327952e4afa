package dev.millrace.model.expression;

/** Operators and built-in scalar functions. Stored plans hold these names. */
public enum Builtin {
  /** Two or more operands. */
  AND,
  /** Two or more operands. */
  OR,
  XOR,
  NOT,
  /** Both operands of a comparison have one type, or are INTEGER and LONG, which share a form. */
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL,
  IS_NULL,
  /** The value, then the candidates. */
  IN,
  LIKE,
  NEGATE,
  ADD,
  SUBTRACT,
  MULTIPLY,
  DIVIDE,
  MOD,
  POWER,
  CONCAT,
  /** From the argument's type to the call's. */
  CAST,
  NOW,
  RANDOM
}
