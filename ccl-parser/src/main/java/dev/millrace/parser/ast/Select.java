package dev.millrace.parser.ast;

import dev.millrace.model.diagnostic.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT.
 *
 * @param distinct where that word stands, if it does
 * @param span of the word SELECT
 */
public record Select(
    @Nullable Span distinct,
    List<Item> items,
    List<From> from,
    @Nullable Slice slice,
    @Nullable Term where,
    List<Term> groupBy,
    @Nullable Term having,
    @Nullable Ordering ordering,
    @Nullable Output output,
    Span span,
    @Nullable Matching matching) {

  /** A SELECT with no pattern or sequence. */
  public Select(
      @Nullable Span distinct,
      List<Item> items,
      List<From> from,
      @Nullable Slice slice,
      @Nullable Term where,
      List<Term> groupBy,
      @Nullable Term having,
      @Nullable Ordering ordering,
      @Nullable Output output,
      Span span) {
    this(distinct, items, from, slice, where, groupBy, having, ordering, output, span, null);
  }

  /**
   * A WINDOW clause.
   *
   * @param size of a session, its gap
   * @param slide under SLIDING only
   */
  public record Slice(
      Kind kind, Extent size, @Nullable Extent slide, @Nullable Term offset, Span span) {
    /** The word after WINDOW. */
    public enum Kind {
      TUMBLING,
      SLIDING,
      SESSION
    }
  }

  /** An interval, or a count of rows. */
  public record Extent(Term amount, boolean rows) {}

  /** This SELECT without its ORDER BY and LIMIT. */
  public Select unordered() {
    return new Select(
        distinct, items, from, slice, where, groupBy, having, null, output, span, matching);
  }

  /** This SELECT over slices, in these groups. */
  public Select sliced(Slice slices, List<Term> groups) {
    return new Select(
        distinct, items, from, slices, where, groups, having, ordering, output, span, matching);
  }

  public Select withMatching(Matching added) {
    return new Select(
        distinct, items, from, slice, where, groupBy, having, ordering, output, span, added);
  }

  /** What is left to do once its matches are a stream, for which its first source stands. */
  public Select afterMatching() {
    return new Select(
        distinct, items, from.subList(0, 1), slice, null, groupBy, having, ordering, output, span);
  }
}
