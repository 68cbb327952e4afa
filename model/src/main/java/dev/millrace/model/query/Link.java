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
    FULL
  }
}
