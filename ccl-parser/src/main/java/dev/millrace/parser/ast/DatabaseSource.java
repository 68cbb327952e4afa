package dev.millrace.parser.ast;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code (DATABASE "service" schema [[ sql ]] CACHE ...)}. */
public record DatabaseSource(Sql sql, SchemaClause schema, @Nullable Cache cache) {
  /** The options of CACHE. */
  public record Cache(@Nullable Term maximumAge, @Nullable Term maximumSize, List<Clear> clears) {}

  /** {@code CLEAR [ALL] ON stream}. */
  public record Clear(boolean all, Name stream) {}

  public List<Clear> clears() {
    return cache == null ? List.of() : cache.clears();
  }
}
