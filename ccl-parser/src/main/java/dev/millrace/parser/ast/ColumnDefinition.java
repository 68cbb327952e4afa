package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.plan.Origin;
import org.jspecify.annotations.Nullable;

/** A column of a schema, or a parameter of a function. */
public record ColumnDefinition(Name name, Name type, @Nullable OriginClause origin) {
  /** The PATH or FROM after a column's type. */
  public record OriginClause(Origin origin, Span span) {}

  public ColumnDefinition(Name name, Name type) {
    this(name, type, null);
  }
}
