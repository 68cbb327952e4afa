package dev.millrace.model.query;

import dev.millrace.model.expression.Expression;
import org.jspecify.annotations.Nullable;

/** How a source joins all those before it in FROM. A comma is INNER with no condition. */
public record Link(Kind kind, @Nullable Expression on) {
  /** Which side is padded. */
  public enum Kind {
    INNER,
    LEFT,
    RIGHT,
    FULL;

    /** Whether a row of this source with no partner is kept, with NULL for all before it. */
    public boolean padsLeft() {
      return this == RIGHT || this == FULL;
    }

    /** Whether a joined row with no partner in this source is kept, with NULL for it. */
    public boolean padsRight() {
      return this == LEFT || this == FULL;
    }
  }
}
