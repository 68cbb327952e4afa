package dev.millrace.planner.bind;

import dev.millrace.model.diagnostic.Span;
import dev.millrace.model.expression.Expression;
import dev.millrace.parser.TextLimits;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Bounds how far a program grows beyond its text. A parameter, an alias and a star are copied
 * wherever they are used, so a few lines could double many times.
 */
public final class Growth {
  private static final int CHARACTERS_PER_NODE = 16;

  /** The copies may have one node for so many bytes that a program may have. */
  private static final int BYTES_PER_COPIED_NODE = 4;

  private static final Measure LEAF = new Measure(0, 1);

  private record Measure(long size, int height) {}

  private final Problems problems;
  private final TextLimits limits;
  private final IdentityHashMap<Expression, Measure> measures = new IdentityHashMap<>();
  private long written;
  private long used;

  Growth(Problems problems, TextLimits limits) {
    this.problems = problems;
    this.limits = limits;
  }

  /** Checks a part of an expression, before anything walks it. */
  void check(Expression part, Span span) {
    Measure measure = measure(part);
    // Conversions add levels that the text does not show.
    if (measure.height() > limits.height() + limits.nesting()) {
      throw problems.reject(
          "limit",
          span,
          "this is nested too deeply: the limit `nesting` is " + limits.nesting(),
          "split it over several statements");
    }
    checkCopies(measure.size(), span);
  }

  /** Counts a whole expression as part of the program. */
  void use(Expression whole) {
    used += measure(whole).size();
  }

  /** Counts one more use of a whole expression. */
  public void copy(Expression whole, Span span) {
    check(whole, span);
    use(whole);
  }

  /** Counts columns that the text does not spell out. */
  public void imply(long columns, Span span) {
    used += columns;
    checkCopies(0, span);
  }

  private void checkCopies(long more, Span span) {
    if (used + more - written > limits.programBytes() / BYTES_PER_COPIED_NODE) {
      problems.report(
          "limit",
          span,
          "written out in full, the program is too large for the limit `program-bytes`, which is "
              + limits.programBytes(),
          "compute a value that is used many times in a statement of its own, and select only the columns that you need");
      throw problems.refusal();
    }
  }

  /** The size counts operands and long texts, so the many short leaves need no entry. */
  private Measure measure(Expression expression) {
    String text = expression instanceof Expression.Constant constant ? constant.text() : null;
    List<Expression> children = expression.children();
    long size = children.size() + (text == null ? 0L : text.length() / CHARACTERS_PER_NODE);
    Measure measure = size == 0 ? LEAF : measures.get(expression);
    if (measure == null) {
      written += size;
      int height = 0;
      for (Expression child : children) {
        Measure inner = measure(child);
        size += inner.size();
        height = Math.max(height, inner.height());
      }
      measure = new Measure(size, height + 1);
      measures.put(expression, measure);
    }
    return measure;
  }
}
