package dev.millrace.parser.ast;

/** The operators. {@code a NOT LIKE b} and its kin are a NOT around the plain form. */
public enum Symbol {
  OR,
  XOR,
  AND,
  NOT,
  EQUAL,
  NOT_EQUAL,
  LESS,
  LESS_OR_EQUAL,
  GREATER,
  GREATER_OR_EQUAL,
  LIKE,
  REGEXP_LIKE,
  BETWEEN,
  IN,
  IS_NULL,
  ADD,
  SUBTRACT,
  CONCAT,
  MULTIPLY,
  DIVIDE,
  MOD,
  POWER,
  NEGATE,
  PLUS
}
