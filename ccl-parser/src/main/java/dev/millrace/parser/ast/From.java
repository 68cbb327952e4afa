package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.query.Link;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry of FROM: a name, a subquery, a database or a table function, and how it joins those
 * before it.
 *
 * @param span of the name or the subquery
 */
public record From(
    @Nullable Name name,
    @Nullable Query subquery,
    @Nullable DatabaseSource database,
    @Nullable Name alias,
    List<Keep> keeps,
    Link.Kind link,
    @Nullable Term on,
    Span span,
    Term.@Nullable Call function) {
  public From(
      @Nullable Name name,
      @Nullable Query subquery,
      @Nullable DatabaseSource database,
      @Nullable Name alias,
      List<Keep> keeps,
      Link.Kind link,
      @Nullable Term on,
      Span span) {
    this(name, subquery, database, alias, keeps, link, on, span, null);
  }

  /** {@code TABLE(function(arguments))}. */
  public static From called(
      Term.Call function,
      @Nullable Name alias,
      List<Keep> keeps,
      Link.Kind link,
      @Nullable Term on) {
    return new From(null, null, null, alias, keeps, link, on, function.span(), function);
  }
}
