package dev.millrace.planner.stage;

import dev.millrace.model.expression.Expression;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.query.Lookup;
import dev.millrace.model.window.Window;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * State that must be whole in one task for each value of its keys. So any one of them can divide
 * it, and with no keys nothing can.
 *
 * @param what the state, in words
 */
record Need(String what, List<Expression> keys) {
  Need {
    keys = keys.stream().map(Provenance::plain).toList();
  }

  boolean isMetByAny(Collection<Expression> values) {
    return values.stream().anyMatch(keys::contains);
  }

  /** What one source's window and lookups need, over its row as source 0. */
  static List<Need> ofSource(Operator operator, int source) {
    Window window = operator.sources().get(source).window();
    List<Expression> per = window == null ? List.of() : window.per();
    List<Need> needs = new ArrayList<>();
    if (operator.sources().get(source).asked() != null) {
      needs.add(new Need("the cache of " + operator.sources().get(source).alias(), List.of()));
    }
    if (window != null && window.capacity() != null) {
      needs.add(new Need("the window on " + operator.sources().get(source).alias(), per));
    }
    List<Lookup> lookups = operator instanceof Operator.Query query ? query.lookups() : List.of();
    for (Lookup lookup : lookups) {
      if (lookup.source() != source) {
        continue;
      }
      if (lookup.kind() != Lookup.Kind.PREV) {
        needs.add(new Need(lookup.kind().name(), per));
        continue;
      }
      needs.add(new Need("PREV", lookup.per()));
      if (window != null && window.lifetime() != null) {
        needs.add(new Need("the time window that PREV follows", per));
      }
    }
    return needs;
  }
}
