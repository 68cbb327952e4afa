package dev.millrace.model.window;

import dev.millrace.model.expression.Expression;

/** A window's time policy. */
public sealed interface Lifetime {
  <R> R accept(Visitor<R> visitor);

  /** One method for each time policy. */
  interface Visitor<R> {
    R sliding(Sliding sliding);

    R perRow(PerRow perRow);

    R jumping(Jumping jumping);
  }

  /** {@code KEEP interval}. */
  record Sliding(long micros) implements Lifetime {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.sliding(this);
    }
  }

  /** {@code KEEP FOR column}. */
  record PerRow(Expression interval) implements Lifetime {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.perRow(this);
    }
  }

  /** {@code KEEP EVERY interval} and {@code KEEP UNTIL}: cleared silently at each boundary. */
  record Jumping(Schedule boundaries) implements Lifetime {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.jumping(this);
    }
  }
}
