package dev.millrace.api.query;

import org.jspecify.annotations.Nullable;

/** Something computed from a row. {@link Expressions} has the starting points. */
public abstract sealed class Expression extends Item permits Value, Condition {
  final Formula formula;

  Expression(Formula formula) {
    this.formula = formula;
  }

  /** Names the column that this makes. */
  public Item as(String name) {
    return new Named(this, name);
  }

  @Override
  Expression expression() {
    return this;
  }

  @Override
  @Nullable String alias() {
    return null;
  }

  @Override
  public String toString() {
    return formula.text().apply("");
  }
}
