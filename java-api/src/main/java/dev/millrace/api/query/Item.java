package dev.millrace.api.query;

import org.jspecify.annotations.Nullable;

/** An entry of {@link Query#project}: an expression, with or without a name of its own. */
public abstract sealed class Item permits Expression, Item.Named {
  Item() {}

  abstract Expression expression();

  /** The name of the column that it makes, if it is given one. */
  abstract @Nullable String alias();

  /** The item in CCL. */
  @Override
  public abstract String toString();

  static final class Named extends Item {
    private final Expression expression;
    private final String alias;
    private final String text;

    Named(Expression expression, String alias) {
      this.expression = expression;
      this.alias = alias;
      text = expression + " AS " + Ccl.name(alias);
    }

    @Override
    Expression expression() {
      return expression;
    }

    @Override
    String alias() {
      return alias;
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
