package dev.millrace.model.window;

import dev.millrace.model.expression.Expression;
import java.util.List;

/** A window's policy that is not about time. A jumping one clears the window when it overflows. */
public sealed interface Capacity {
  <R> R accept(Visitor<R> visitor);

  /** One method for each policy. */
  interface Visitor<R> {
    R rows(Rows rows);

    R buckets(Buckets buckets);

    R ranked(Ranked ranked);
  }

  /** {@code KEEP [EVERY] n ROWS}. */
  record Rows(long count, boolean jumping) implements Capacity {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.rows(this);
    }
  }

  /** {@code KEEP [EVERY] n BUCKETS BY}. */
  record Buckets(long count, List<Expression> by, boolean jumping) implements Capacity {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.buckets(this);
    }
  }

  /** {@code KEEP n LARGEST | SMALLEST [DISTINCT] BY}. */
  record Ranked(long count, List<Expression> by, boolean largest, boolean distinct)
      implements Capacity {
    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.ranked(this);
    }
  }
}
