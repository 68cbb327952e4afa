package dev.millrace.engine.window;

import dev.millrace.engine.expression.Projection;
import dev.millrace.engine.expression.Scope;
import dev.millrace.engine.operator.OperatorContext;
import dev.millrace.engine.operator.Timer;
import dev.millrace.model.Micros;
import dev.millrace.model.Row;
import dev.millrace.model.window.Lifetime;
import dev.millrace.model.window.Schedule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled time policy. */
interface Lifespan {
  /** When the row is due. One that is due at its own timestamp or before does not enter. */
  long deadline(Row row);

  static Lifespan of(@Nullable Lifetime lifetime, OperatorContext context) {
    if (lifetime == null) {
      return row -> Timer.NEVER;
    }
    return lifetime.accept(
        new Lifetime.Visitor<>() {
          @Override
          public Lifespan sliding(Lifetime.Sliding sliding) {
            long micros = sliding.micros();
            return row -> Micros.plus(row.time(), micros);
          }

          @Override
          public Lifespan perRow(Lifetime.PerRow perRow) {
            Projection interval = context.compiler().projection(List.of(perRow.interval()));
            Scope scope = new Scope(context.trigger(), 1);
            Row value = new Row(1);
            return row -> {
              scope.setSource(0, row);
              interval.fill(scope, value, 0);
              return value.isNull(0) ? row.time() : Micros.plus(row.time(), value.getLong(0));
            };
          }

          @Override
          public Lifespan jumping(Lifetime.Jumping jumping) {
            return new UntilBoundary(jumping.boundaries());
          }
        });
  }

  /** Asks the schedule, which may have to work through time zones, once for each boundary. */
  final class UntilBoundary implements Lifespan {
    private final Schedule boundaries;
    private long from = Long.MAX_VALUE;
    private long boundary;

    private UntilBoundary(Schedule boundaries) {
      this.boundaries = boundaries;
    }

    @Override
    public long deadline(Row row) {
      if (row.time() < from || row.time() >= boundary) {
        from = row.time();
        boundary = boundaries.after(from);
      }
      return boundary;
    }
  }
}
