package dev.millrace.planner.stage;

import dev.millrace.model.Type;
import dev.millrace.model.expression.Builtin;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.model.pattern.RowPattern;
import dev.millrace.model.plan.Channel.Reader;
import dev.millrace.model.plan.Operator;
import dev.millrace.model.plan.Plan;
import dev.millrace.model.plan.Port;
import dev.millrace.model.plan.Route;
import dev.millrace.model.window.Lifetime;
import dev.millrace.model.window.Window;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps a row from crossing an exchange if the WHERE of each reader would discard it unseen. */
final class PushFilters {
  /** With more conditions than this, testing them twice costs more than sending the row. */
  private static final int MOST_CONDITIONS = 8;

  private PushFilters() {}

  static Plan apply(Plan plan, Flow flow) {
    return Routes.map(
        plan,
        route ->
            new Route(
                route.channel(),
                route.readers(),
                route.to(),
                route.broadcast(),
                route.key(),
                route.columns(),
                filter(route, flow)));
  }

  private static @Nullable Expression filter(Route route, Flow flow) {
    Set<Expression> conditions = new LinkedHashSet<>();
    for (Reader reader : flow.readers(route)) {
      Expression condition = condition(flow.operator(reader.operator()), flow.port(reader));
      if (condition == null) {
        return null;
      }
      conditions.add(condition);
    }
    if (conditions.size() > MOST_CONDITIONS) {
      return null;
    }
    return conditions.size() == 1
        ? conditions.iterator().next()
        : new Expression.Call(Builtin.OR, List.copyOf(conditions), Type.BOOLEAN);
  }

  private static @Nullable Expression condition(Operator operator, Port port) {
    if (operator instanceof Operator.Match match) {
      // In a sequence every row counts, because it parts its neighbours.
      Expression filter =
          port.role() == Port.Role.ROWS && match.rule() instanceof RowPattern pattern
              ? pattern.filterOf(port.source())
              : null;
      return filter != null && Expressions.isPure(filter) ? filter : null;
    }
    if (port.role() != Port.Role.ROWS
        || !(operator instanceof Operator.Query query)
        || query.sources().size() > 1
        || !query.lookups().isEmpty()) {
      return null;
    }
    Window window = query.sources().get(0).window();
    Expression where = query.where();
    return where != null && Expressions.isPure(where) && (window == null || ignoresOthers(window))
        ? where
        : null;
  }

  /** Whether a row's entering the window changes nothing for other rows, and cannot fail. */
  private static boolean ignoresOthers(Window window) {
    return window.capacity() == null
        && window.edits().isEmpty()
        && !(window.lifetime() instanceof Lifetime.PerRow)
        && window.per().stream().allMatch(ColumnUse::canBeSkipped);
  }
}
