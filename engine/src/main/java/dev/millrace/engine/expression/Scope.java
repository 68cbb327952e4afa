package dev.millrace.engine.expression;

import dev.millrace.model.Row;
import dev.millrace.model.expression.Expression.Area;
import org.jspecify.annotations.Nullable;

/** The rows that expressions read. An operator keeps one and points it at row after row. */
public final class Scope {
  private static final int AREAS = Area.values().length;

  private final Trigger trigger;
  private final @Nullable Row[] sources;
  private final @Nullable Row[] areas = new Row[AREAS];

  public Scope(Trigger trigger, int sourceCount) {
    this.trigger = trigger;
    this.sources = new Row[sourceCount];
  }

  public Trigger trigger() {
    return trigger;
  }

  public @Nullable Row source(int source) {
    return sources[source];
  }

  /** With no row, every field of the source reads as NULL. */
  public void setSource(int source, @Nullable Row row) {
    sources[source] = row;
  }

  @SuppressWarnings("EnumOrdinal") // An array is the cheapest map on the per-row path.
  public @Nullable Row area(Area area) {
    return areas[area.ordinal()];
  }

  /** With no row, every slot of the area reads as NULL. */
  @SuppressWarnings("EnumOrdinal")
  public void setArea(Area area, @Nullable Row row) {
    areas[area.ordinal()] = row;
  }
}
