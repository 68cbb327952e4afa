package dev.millrace.engine.expression;

/** A compiled BOOLEAN expression. */
public interface Condition {
  /** Whether it is TRUE, rather than FALSE or NULL. */
  boolean holds(Scope scope);
}
