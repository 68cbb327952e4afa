package dev.millrace.planner.explain;

import dev.millrace.model.Schema;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.window.Capacity;
import dev.millrace.model.window.Lifetime;
import dev.millrace.model.window.Schedule;
import dev.millrace.model.window.Window;
import java.util.List;

/** What limits the rows of a window, in words. */
record WindowBounds(Schema schema) implements Lifetime.Visitor<String>, Capacity.Visitor<String> {
  static String of(Window window, Schema schema) {
    WindowBounds words = new WindowBounds(schema);
    Capacity capacity = window.capacity();
    Lifetime lifetime = window.lifetime();
    // A ranking also keeps the runners-up that its time policy holds.
    boolean allRows = capacity == null || (capacity instanceof Capacity.Ranked && lifetime != null);
    String held =
        capacity == null || allRows
            ? "every row"
            : capacity.accept(words) + each(window.per(), schema);
    if (lifetime != null) {
      return held + ", " + lifetime.accept(words);
    }
    return held
        + (window.edits().isEmpty() ? ", with no time limit" : ", until deleted or replaced");
  }

  static boolean neverRemoves(Window window) {
    return window.lifetime() == null && window.capacity() == null && window.edits().isEmpty();
  }

  static boolean growsWithEveryRow(Window window) {
    return window.lifetime() == null
        && window.edits().isEmpty()
        && (window.capacity() == null || window.capacity() instanceof Capacity.Buckets);
  }

  static boolean holdsOneRow(Window window) {
    return window.per().isEmpty()
        && ((window.capacity() instanceof Capacity.Rows rows && rows.count() == 1)
            || (window.capacity() instanceof Capacity.Ranked ranked && ranked.count() == 1));
  }

  static String rows(long count) {
    return count + (count == 1 ? " row" : " rows");
  }

  static String each(List<Expression> per, Schema schema) {
    return per.isEmpty() ? "" : " for each " + ExpressionText.of(per, schema);
  }

  @Override
  public String sliding(Lifetime.Sliding sliding) {
    return "for " + ExpressionText.interval(sliding.micros());
  }

  @Override
  public String perRow(Lifetime.PerRow perRow) {
    return "for its own " + ExpressionText.of(perRow.interval(), schema);
  }

  @Override
  public String jumping(Lifetime.Jumping jumping) {
    return jumping.boundaries() instanceof Schedule.Every every
        ? "cleared every " + ExpressionText.interval(every.period())
        : "cleared at set times";
  }

  @Override
  public String rows(Capacity.Rows rows) {
    return "at most " + rows(rows.count());
  }

  @Override
  public String buckets(Capacity.Buckets buckets) {
    return "all rows of "
        + buckets.count()
        + " values of "
        + ExpressionText.of(buckets.by(), schema);
  }

  @Override
  public String ranked(Capacity.Ranked ranked) {
    return "at most " + rows(ranked.count());
  }
}
